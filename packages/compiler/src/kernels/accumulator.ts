import type { DType } from "@sardonyx/core/kit";
import {
  add,
  constant,
  convert,
  firstLanes,
  foldLanes,
  joinHalves,
  type LaneFold,
  select,
  upperHalf,
  type Vector,
} from "../ir/index.ts";
import { type Fold, identityOf } from "../program/expression.ts";
import { type Emitter, splat } from "./emitter.ts";
import { narrowTo } from "./narrow.ts";
import { operate } from "./operations.ts";

/** A float32 sum of more terms than this, in one lane, is kept in float64. */
const MOST_SINGLE_TERMS = 1024;

const LANE_FOLDS: Readonly<Record<Fold, LaneFold>> = {
  Add: "add",
  Mul: "mul",
  Min: "min",
  Max: "max",
  QuickMax: "quickMax",
};

export interface Accumulator {
  add(value: Vector): void;
  total(): Vector;
}

function doubleAccumulator({ code }: Emitter): Accumulator {
  const [lower, upper] = [0, 0].map((start) => code.let(constant("float64[]", start)));
  return {
    add(value) {
      code.set(lower, add(lower, convert(value, "float64[]")));
      code.set(upper, add(upper, convert(upperHalf(value), "float64[]")));
    },
    total: () => code.let(joinHalves(convert(lower, "float32[]"), convert(upper, "float32[]"))),
  };
}

export function accumulator(emit: Emitter, fold: Fold, dtype: DType, terms: number): Accumulator {
  if (fold === "Add" && dtype === "float32" && terms > MOST_SINGLE_TERMS) return doubleAccumulator(emit);
  const running = emit.code.let(splat(dtype, identityOf(fold, dtype)));
  return { add: (value) => emit.code.set(running, operate(emit, fold, dtype, [running, value])), total: () => running };
}

/** Makes the lanes from `count` on harmless to `fold`. */
export function maskTail({ code, lanes }: Emitter, fold: Fold, dtype: DType, value: Vector, count: number): Vector {
  return count === lanes ? value : code.let(select(firstLanes(count), value, splat(dtype, identityOf(fold, dtype))));
}

/** Folds every lane of every vector, and leaves the result in each lane. */
export function foldAll(emit: Emitter, fold: Fold, dtype: DType, vectors: readonly Vector[]): Vector {
  const { code, lanes } = emit;
  const combined = vectors.reduce((a, b) => code.let(operate(emit, fold, dtype, [a, b])));
  return code.let(narrowTo(emit, dtype, foldLanes(LANE_FOLDS[fold], combined, lanes)));
}
