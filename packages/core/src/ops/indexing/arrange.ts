import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import { dtypeFromCode } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import {
  badAttribute,
  dimsOfRank,
  likeFirstInput,
  mismatch,
  multiplyDims,
  productOfDims,
  range,
  resolveAxes,
  resolveAxis,
} from "../dims.ts";
import { checkDims, checkOneElement, dimsOfLeastRank, divideDim, positiveInt } from "../operand-checks.ts";

export function oneHotRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  const values = node.input(2);
  checkOneElement(node.input(1));
  const valueCount = values.dims && productOfDims(values.dims);
  if (typeof valueCount === "number" && valueCount !== 2) {
    mismatch(`${quote(values.name)} has ${valueCount} elements, expected the two for off and on.`);
  }
  const given = (node.numbers(1) ?? node.elements(1))?.[0] ?? null;
  const depth = typeof given === "number" ? Math.trunc(given) : given;
  if (dims === null) return [tensorFact(values.dtype, null)];
  return [
    tensorFact(values.dtype, dims.toSpliced(resolveAxis(node.attributes.int("axis"), dims.length + 1), 0, depth)),
  ];
}

export function eyeLikeRule(node: RuleContext): Fact[] {
  const input = node.input(0);
  const dtype = node.attributes.has("dtype") ? dtypeFromCode(node.attributes.int("dtype")) : input.dtype;
  if (dtype === "string") badAttribute("its dtype is string, expected a number's or bool.");
  return [tensorFact(dtype, dimsOfRank(input, 2))];
}

export function triluRule(node: RuleContext): Fact[] {
  dimsOfLeastRank(node.input(0), 2);
  if (node.inputs[1] !== undefined) checkOneElement(node.inputs[1]);
  return likeFirstInput(node);
}

export function reverseSequenceRule(node: RuleContext): Fact[] {
  const [batchAxis, timeAxis] = ["batch_axis", "time_axis"].map((name) => node.attributes.int(name));
  if (batchAxis * timeAxis !== 0 || batchAxis + timeAxis !== 1) {
    badAttribute(`its batch_axis is ${batchAxis} and its time_axis ${timeAxis}, expected 0 and 1 in either order.`);
  }
  checkDims(node.input(1), [dimsOfLeastRank(node.input(0), 2)?.[batchAxis] ?? null]);
  return likeFirstInput(node);
}

export function depthToSpaceRule(node: RuleContext): Fact[] {
  const input = node.input(0);
  const block = positiveInt(node.attributes, "blocksize");
  node.attributes.choice("mode", ["DCR", "CRD"], "DCR");
  const [batch, channels, ...plane] = dimsOfRank(input, 4);
  const depth = divideDim(channels, block * block, `axis 1 of ${quote(input.name)}`, "positions in a block");
  return [tensorFact(input.dtype, [batch, depth, ...plane.map((dim) => multiplyDims(dim, block))])];
}

export function spaceToDepthRule(node: RuleContext): Fact[] {
  const input = node.input(0);
  const block = positiveInt(node.attributes, "blocksize");
  node.attributes.choice("mode", ["DCR", "CRD"], "DCR");
  const [batch, channels, ...plane] = dimsOfRank(input, 4);
  const blocks = plane.map((dim, i) =>
    divideDim(dim, block, `axis ${i + 2} of ${quote(input.name)}`, "positions in a block"),
  );
  return [tensorFact(input.dtype, [batch, multiplyDims(channels, block * block), ...blocks])];
}

export function centerCropPadRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  if (dims === null) return likeFirstInput(node);
  const axes = resolveAxes(node.attributes.ints("axes", range(dims.length)), dims.length);
  checkDims(node.input(1), [axes.length]);
  const sizes = node.elements(1);
  const resized = dims.map((dim, axis) => (axes.includes(axis) ? (sizes?.[axes.indexOf(axis)] ?? null) : dim));
  return [tensorFact(dtype, resized)];
}
