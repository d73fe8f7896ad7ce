// Follows the elements of short integer tensors through the steps that compute them, so that a shape which is worked out
// from dims is known as sizes. The steps stay, and fusion drops them if no kernel reads their results.
import { type DType, elementCount, range } from "@sardonyx/core/kit";
import type { Expression } from "../../program/expression.ts";
import type { Operation } from "../../program/operations.ts";
import { type Region, sizesRegion } from "../../program/region.ts";
import type { KernelStep } from "../../program/steps.ts";
import { type FixedView, isFixedView, type View } from "../../program/view.ts";
import {
  floorDivide,
  isAtLeast,
  isVariable,
  larger,
  minus,
  oneIfAtLeast,
  oneIfEqual,
  plus,
  type Size,
  type Sizes,
  smaller,
  times,
} from "../../sizes/size.ts";
import { plainSource } from "../arrange.ts";
import { offsetsOf } from "../orders.ts";

/** Shapes, pads and axes are all shorter. */
export const MOST_FOLLOWED_ELEMENTS = 64;
/** Larger numbers only stand for "to the end", and arithmetic on them would round. */
const MOST_EXACT = 2 ** 31;
const FOLLOWED_DTYPES: readonly DType[] = ["int64", "int32", "bool"];

type Known = Size | undefined;
type Assume = (...sizes: Sizes) => boolean;

const isExact = (size: Known): size is Size => size !== undefined && (isVariable(size) || Math.abs(size) <= MOST_EXACT);

function quotient(assume: Assume, a: Size, b: Size): Known {
  if (!isVariable(a) && !isVariable(b)) return b === 0 ? 0 : Math.trunc(a / b) + 0;
  if (!isAtLeast(b, 0)) return undefined;
  if (isAtLeast(0, a)) return times(floorDivide(times(a, -1), b), -1);
  return assume(a) ? floorDivide(a, b) : undefined;
}

function remainder(a: Size, b: Size, whole: Known): Known {
  return whole === undefined || !isAtLeast(b, 1) ? undefined : minus(a, times(whole, b));
}

function applied(assume: Assume, op: Operation, dtype: DType, [a, b, c]: Sizes): Known {
  const isTruth = dtype === "bool";
  switch (op) {
    case "Add":
      return plus(a, b);
    case "Sub":
      return minus(a, b);
    case "Mul":
      return times(a, b);
    case "Div":
      return quotient(assume, a, b);
    case "Mod":
      return remainder(a, b, isAtLeast(b, 1) ? floorDivide(a, b) : undefined);
    case "Fmod":
      return remainder(a, b, quotient(assume, a, b));
    case "Neg":
      return times(a, -1);
    case "Abs":
      return larger(a, times(a, -1));
    case "Max":
    case "QuickMax":
      return larger(a, b);
    case "Min":
    case "QuickMin":
      return smaller(a, b);
    case "Equal":
      return oneIfEqual(a, b);
    case "Less":
      return oneIfAtLeast(b, plus(a, 1));
    case "LessOrEqual":
      return oneIfAtLeast(b, a);
    case "Where":
      return plus(c, times(a, minus(b, c)));
    case "Not":
      return isTruth ? minus(1, a) : undefined;
    case "And":
      return isTruth ? times(a, b) : undefined;
    case "Or":
      return isTruth ? minus(plus(a, b), times(a, b)) : undefined;
    case "Cast":
      return isTruth ? minus(1, oneIfEqual(a, 0)) : a === MOST_EXACT ? undefined : a;
    default:
      return undefined;
  }
}

export class KnownElements {
  readonly #words: Sizes;
  readonly #assume: Assume;
  readonly #byRegion = new Map<Region, Known[]>();
  readonly #ignored = new Set<Region>();

  constructor(words: Sizes, assume: Assume) {
    this.#words = words;
    this.#assume = assume;
  }

  /** In row-major order. */
  of(view: FixedView): Known[] {
    return Array.from(offsetsOf(view), (offset) => this.#at(view, view.offset + offset));
  }

  set(region: Region, offset: number, size: Known): void {
    const elements = this.#byRegion.get(region) ?? [];
    elements[offset] = size;
    this.#byRegion.set(region, elements);
  }

  /** For a region whose contents depend on which steps run. */
  ignore(region: Region): void {
    this.#ignored.add(region);
  }

  follow(step: KernelStep): void {
    const { output, value } = step;
    const { region } = output;
    const isFollowed = FOLLOWED_DTYPES.includes(region.dtype) && !region.isRewritten && !this.#ignored.has(region);
    if (step.kind !== "map" || !isFollowed || !isFixedView(output) || output.advance) return;
    if (elementCount(output.dims) > MOST_FOLLOWED_ELEMENTS) return;
    const places = offsetsOf(output);
    const valueAt = (position: number): Known => {
      if (value.kind !== "reduce") return this.#evaluate(value, position);
      const terms = range(places.length)
        .filter((other) => places[other] === places[position])
        .map((other) => this.#evaluate(value.operands[0], other));
      const fold = (a: Known, b: Known): Known =>
        isExact(a) && isExact(b) ? applied(this.#assume, value.fold, value.dtype, [a, b]) : undefined;
      return terms.reduce(fold);
    };
    for (const [position, place] of places.entries()) this.set(region, output.offset + place, valueAt(position));
  }

  #at(view: View, offset: number): Known {
    const { region } = view;
    if (view.advance) return undefined;
    if (region === sizesRegion) return this.#words[offset];
    const source = FOLLOWED_DTYPES.includes(region.dtype) ? plainSource(view) : undefined;
    return source && source.elementCount <= MOST_FOLLOWED_ELEMENTS
      ? Number(source.tensor.data[offset])
      : this.#byRegion.get(region)?.[offset];
  }

  #load(view: View, position: number, further: Known): Known {
    if (!isFixedView(view) || typeof further !== "number") return undefined;
    return this.#at(view, view.offset + offsetsOf(view)[position] + further);
  }

  #evaluate(node: Expression, position: number): Known {
    if (!FOLLOWED_DTYPES.includes(node.dtype)) return undefined;
    if (node.kind === "literal") return Number(node.value);
    if (node.kind === "load") return this.#load(node.view, position, 0);
    if (node.kind === "gather") return this.#load(node.view, position, this.#load(node.offsets, position, 0));
    if (node.kind !== "apply") return undefined;
    const operands = node.operands.map((operand) => this.#evaluate(operand, position));
    if (node.op === "Where" && typeof operands[0] === "number") return operands[operands[0] ? 1 : 2];
    const result = operands.every(isExact) ? applied(this.#assume, node.op, node.dtype, operands) : undefined;
    return isExact(result) ? result : undefined;
  }
}
