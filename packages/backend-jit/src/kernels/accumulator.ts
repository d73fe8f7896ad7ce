import { type DType, range } from "@sardonyx/core/internal";
import { type Fold, identityOf } from "../program/expression.ts";
import type { Vector } from "../wasm/code.ts";
import { f32x4, f64x2, v128 } from "../wasm/instructions.ts";
import { type Emitter, laneBytes } from "./emitter.ts";
import { operate } from "./evaluate.ts";

/** A float32 sum of more terms than this, in one lane, is kept in float64. */
const MOST_SINGLE_TERMS = 1024;

export interface Accumulator {
  add(value: Vector): void;
  total(): Vector;
}

function doubleAccumulator({ fn }: Emitter): Accumulator {
  const [low, high] = [fn.let(v128.zero), fn.let(v128.zero)];
  return {
    add(value) {
      fn.set(low, f64x2.add(low, f64x2.promoteLow(value)));
      fn.set(high, f64x2.add(high, f64x2.promoteLow(v128.shuffle(value, value, 8, [1]))));
    },
    total: () => fn.let(v128.shuffle(f32x4.demote(low), f32x4.demote(high), 8, [0, 2])),
  };
}

export function accumulator(emit: Emitter, fold: Fold, dtype: DType, terms: number): Accumulator {
  if (fold === "Add" && dtype === "float32" && terms > MOST_SINGLE_TERMS) return doubleAccumulator(emit);
  const running = emit.fn.let(emit.splat(dtype, identityOf(fold, dtype)));
  return { add: (value) => emit.fn.set(running, operate(emit, fold, dtype, [running, value])), total: () => running };
}

/** Makes the lanes from `count` on harmless to `fold`. */
export function maskTail(emit: Emitter, fold: Fold, dtype: DType, value: Vector, count: number): Vector {
  if (count === emit.lanes) return value;
  const mask = emit.context.pool.vector(
    "int32",
    range(4).map((word) => (word * 4 < count * laneBytes(dtype) ? -1 : 0)),
  );
  return emit.fn.let(v128.bitselect(value, emit.splat(dtype, identityOf(fold, dtype)), mask));
}

/** Folds every lane of every vector, and leaves the result in each lane. */
export function foldLanes(emit: Emitter, fold: Fold, dtype: DType, vectors: readonly Vector[]): Vector {
  const combine = (a: Vector, b: Vector): Vector => emit.fn.let(operate(emit, fold, dtype, [a, b]));
  const swaps =
    emit.lanes === 2
      ? [[1, 0]]
      : [
          [2, 3, 0, 1],
          [1, 0, 3, 2],
        ];
  return swaps.reduce(
    (x, picks) => combine(x, emit.fn.let(v128.shuffle(x, x, laneBytes(dtype), picks))),
    vectors.reduce(combine),
  );
}
