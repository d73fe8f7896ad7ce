import { type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { dimsOfRank } from "../dims.ts";
import { checkDims } from "../operand-checks.ts";

export function cDistRule(node: RuleContext): Fact[] {
  const [rows, features] = dimsOfRank(node.input(0), 2);
  const [columns] = checkDims(node.input(1), [null, features]);
  return [tensorFact(node.input(0).dtype, [rows, columns])];
}

export function murmurHashRule(node: RuleContext): Fact[] {
  return [tensorFact(node.attributes.int("positive") === 1 ? "uint32" : "int32", node.input(0).dims)];
}
