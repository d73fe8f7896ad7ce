import { type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { dimsOfRank, unknownDims } from "../dims.ts";
import { checkDims, dimsOfLeastRank } from "../operand-checks.ts";
import { windowedDims } from "./window.ts";

/** The second fact is for MaxPool's indices. */
export function poolRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const kernel = node.attributes.ints("kernel_shape");
  const [batch, channels, ...input] = dimsOfRank(x, kernel.length + 2);
  const dims = [batch, channels, ...windowedDims("pool", node.attributes, input, kernel)];
  return [tensorFact(x.dtype, dims), tensorFact("int64", dims)].slice(0, node.outputCount);
}

export function globalPoolRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  return [tensorFact(x.dtype, dimsOfLeastRank(x, 2)?.map((dim, axis) => (axis < 2 ? dim : 1)) ?? null)];
}

export function maxUnpoolRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const kernel = node.attributes.ints("kernel_shape");
  const rank = kernel.length + 2;
  const [batch, channels, ...input] = checkDims(node.input(1), dimsOfRank(x, rank));
  if (node.inputs[2] === undefined) {
    return [tensorFact(x.dtype, [batch, channels, ...windowedDims("transposed", node.attributes, input, kernel)])];
  }
  checkDims(node.inputs[2], [rank]);
  const stated = node.elements(2) ?? unknownDims(rank);
  return [tensorFact(x.dtype, [stated[0] ?? batch, stated[1] ?? channels, ...stated.slice(2)])];
}
