import {
  Draft,
  type DType,
  type GraphValue,
  inputValue,
  isFixed,
  quote,
  type Tensor,
  tensorType,
} from "@sardonyx/core/kit";
import type { Tolerance } from "../compare.ts";
import type { Interval, Random } from "./random.ts";

/** Adds nodes to a sketch and gives the outputs to check. */
export type Generator = (sketch: Sketch) => GraphValue | readonly GraphValue[];
export type Generators = Readonly<Record<string, Generator>>;

/** Adds a node, or a few, after a value of fixed dims. */
export type Layer = (sketch: Sketch, x: GraphValue) => GraphValue;

/** A graph in the making, with a way to draw values for each of its inputs. */
export class Sketch extends Draft {
  readonly random: Random;
  readonly inputs: Map<GraphValue, () => Tensor> = new Map();
  tolerance: Tolerance = { scale: "largest", relative: 1e-4, absolute: 1e-5 };

  constructor(random: Random) {
    super({ opset: 21 });
    this.random = random;
  }

  /** An input that takes what `draw` gives, which must always have the same type. */
  fed(draw: () => Tensor): GraphValue {
    const { dtype, dims } = draw();
    const input = inputValue(`input${this.inputs.size}`, tensorType(dtype, dims));
    this.inputs.set(input, draw);
    return input;
  }

  input(dtype: DType, dims: readonly number[] = this.random.dims(), interval?: Interval): GraphValue {
    return this.fed(() => this.random.tensor(dtype, dims, interval));
  }

  weight(dtype: DType, dims: readonly number[], interval?: Interval): GraphValue {
    return this.constant(this.random.tensor(dtype, dims, interval));
  }

  /** Most often a weight, else an input, since backends compile the two differently. */
  operand(dtype: DType, dims: readonly number[], interval?: Interval): GraphValue {
    return this.random.chance(0.7) ? this.weight(dtype, dims, interval) : this.input(dtype, dims, interval);
  }

  /** An optional input or attribute, left out at random. */
  maybe<Made>(make: () => Made, probability = 0.5): Made | undefined {
    return this.random.chance(probability) ? make() : undefined;
  }
}

export function dimsOf({ name, dims }: GraphValue): readonly number[] {
  if (!isFixed(dims)) throw new Error(`Inference left the dims of ${quote(name)} open.`);
  return dims;
}

export function dtypeOf({ name, dtype }: GraphValue): DType {
  if (dtype === null) throw new Error(`Inference left the dtype of ${quote(name)} open.`);
  return dtype;
}

/** Weights in this interval keep a sum of `terms` products about as large as its inputs. */
export function balanced(terms: number): Interval {
  const bound = Math.sqrt(3 / Math.max(terms, 1));
  return [-bound, bound];
}

/** Float32 is what models mostly hold, so it comes most often. */
export const NUMBER_DTYPES: readonly DType[] = [
  "float32",
  "float32",
  "float32",
  "float32",
  "int32",
  "int64",
  "float64",
];
export const ANY_DTYPES: readonly DType[] = [...NUMBER_DTYPES, "bool", "uint8", "int8", "float16"];

/** A generator that puts a layer after one input. */
export function alone(layer: Layer, dtypes: readonly DType[], leastRank = 1, mostRank = 5): Generator {
  return (s) => layer(s, s.input(s.random.pick(dtypes), s.random.dims(s.random.int(leastRank, mostRank))));
}
