import { type Fact, tensorFact } from "../graph/index.ts";
import { type Dims, type DType, isInteger } from "../tensor/index.ts";
import type { RuleContext } from "./definition.ts";
import { MOST_TRACKED_ELEMENTS } from "./rule-context.ts";

/**
 * What is known of a list of integers that is the input at `index`, or in older opsets an attribute. It is empty when
 * the node gives neither, and `undefined` when even its length is unknown.
 */
export function listOf(node: RuleContext, index: number, attribute = ""): Dims | undefined {
  if (node.inputs[index] === undefined) return node.attributes.ints(attribute, []);
  return node.numbers(index) ?? node.elements(index);
}

/** The elements of an input, if it is the sort of tensor that shape arithmetic is made of. */
export function trackedElements(node: RuleContext, index: number): Dims | undefined {
  const { dtype, elements } = node.input(index);
  return elements !== undefined || isInteger(dtype) || dtype === "bool" ? node.elements(index) : undefined;
}

/** A tensor's fact, with its elements only where they are worth following. */
export function trackedFact(dtype: DType | null, dims: Dims | null, elements: Dims | undefined): Fact {
  const isList = dims !== null && dims.length <= 1 && elements !== undefined && elements.length === (dims[0] ?? 1);
  const isUseful = isList && elements.length <= MOST_TRACKED_ELEMENTS && elements.some((element) => element !== null);
  return tensorFact(dtype, dims, isUseful ? elements : undefined);
}
