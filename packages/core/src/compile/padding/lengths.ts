import type { GraphValue } from "../../graph/index.ts";
import { sameElements } from "../../tables/specialization.ts";
import type { Tensor } from "../../tensor/index.ts";

// A graph is padded by following it at two points: the dims of the run in hand, `now`, and the capacity, `most`. What
// is equal at both is taken to be fixed, and two things that agree at both are taken to be one. Each later run checks
// those guesses before it uses the padded graph.

/** The size of an axis that differs between runs. */
export interface Variable {
  readonly now: number;
  readonly most: number;
}

export type Length = number | Variable;

/** A short tensor that is worked out from sizes and differs between runs, such as a Shape. */
export interface Figure {
  readonly now: Tensor;
  readonly most: Tensor;
}

/** A value of the model, as the padded graph holds it. */
export interface Traced {
  /** Its leading corner is the real tensor. The rest may hold anything, even NaN. */
  readonly value: GraphValue;
  /** Empty for a value that has no fixed dims, which only nodes that do not vary may read. */
  readonly lengths: readonly Length[];
  readonly figure?: Figure | undefined;
}

export const isVariable = (length: Length | undefined): length is Variable => typeof length === "object";

export const varies = (traced: Traced | undefined): boolean =>
  traced !== undefined && (traced.figure !== undefined || traced.lengths.some(isVariable));

/** The sizes and figures of one run. */
export interface Point {
  size(length: Length): number;
  tensor(figure: Figure): Tensor;
}

function pointAt(end: "now" | "most"): Point {
  return { size: (length) => (isVariable(length) ? length[end] : length), tensor: (figure) => figure[end] };
}

export const NOW: Point = pointAt("now");
export const MOST: Point = pointAt("most");

export const dimsAt = (point: Point, lengths: readonly Length[]): number[] => lengths.map((each) => point.size(each));

/** A point that is found out step by step. */
export class Bindings implements Point {
  readonly #sizes = new Map<Variable, number>();
  readonly #tensors = new Map<Figure, Tensor>();

  size(length: Length): number {
    return isVariable(length) ? (this.#sizes.get(length) as number) : length;
  }

  tensor(figure: Figure): Tensor {
    return this.#tensors.get(figure) as Tensor;
  }

  /** False if the dims contradict what is known, or pass the capacity. The rules count on no variable being 0. */
  bindDims(lengths: readonly Length[], dims: readonly number[]): boolean {
    const bind = (length: Length, axis: number): boolean => {
      const size = dims[axis];
      if (isVariable(length) && !this.#sizes.has(length) && size >= 1 && size <= length.most)
        this.#sizes.set(length, size);
      return this.size(length) === size;
    };
    return lengths.length === dims.length && lengths.every(bind);
  }

  bindTensor(figure: Figure, tensor: Tensor): boolean {
    if (!this.#tensors.has(figure)) this.#tensors.set(figure, tensor);
    return sameElements(this.tensor(figure), tensor);
  }
}
