import { type DType, dtypeInfo, range } from "@sardonyx/core/internal";
import type { Code, F64, I64, Vector, WasmType } from "../wasm/code.ts";
import { f32, f32x4, f64, f64x2, i32, i32x4, i64, i64x2, v128 } from "../wasm/instructions.ts";
import { type Emitter, laneBytes, laneTypeOf } from "./emitter.ts";
import { narrowTo } from "./narrow.ts";

export const isUnsigned = (dtype: DType): boolean => dtypeInfo[dtype].kind === "uint";

export function integerLane(dtype: DType, x: Vector, lane: number): I64 {
  if (laneBytes(dtype) === 8) return i64x2.extractLane(x, lane);
  return i64[isUnsigned(dtype) ? "extendU" : "extendS"](i32x4.extractLane(x, lane));
}

export function floatLane(dtype: DType, x: Vector, lane: number): F64 {
  return laneBytes(dtype) === 8 ? f64x2.extractLane(x, lane) : f64.promote(f32x4.extractLane(x, lane));
}

function fromLanes<Type extends WasmType>(
  emit: Emitter,
  replace: (into: Vector, lane: number, value: Code<Type>) => Vector,
  compute: (lane: number) => Code<Type>,
): Vector {
  return range(emit.lanes).reduce<Vector>((into, lane) => replace(into, lane, emit.fn.let(compute(lane))), v128.zero);
}

/** For what SIMD has no instruction: computes each lane on its own, in 64 bits. */
export function fromIntegerLanes(emit: Emitter, dtype: DType, compute: (lane: number) => I64): Vector {
  return laneBytes(dtype) === 8
    ? fromLanes(emit, i64x2.replaceLane, compute)
    : fromLanes(emit, i32x4.replaceLane, (lane) => i32.wrap(compute(lane)));
}

export function fromFloatLanes(emit: Emitter, dtype: DType, compute: (lane: number) => F64): Vector {
  return laneBytes(dtype) === 8
    ? fromLanes(emit, f64x2.replaceLane, compute)
    : fromLanes(emit, f32x4.replaceLane, (lane) => f32.demote(compute(lane)));
}

/** A comparison's result, or 64-bit integers cut short, as 32-bit lanes. */
export function lowHalves(emit: Emitter, dtype: DType, x: Vector): Vector {
  if (laneBytes(dtype) === 4) return x;
  const wide = emit.fn.let(x);
  return v128.shuffle(wide, wide, 4, [0, 2]);
}

const vectors = { float32: f32x4, float64: f64x2, int32: i32x4, int64: i64x2 };

function toFloat(emit: Emitter, from: DType, to: DType, x: Vector): Vector {
  const [source, target] = [laneTypeOf(from), laneTypeOf(to)];
  if (source === target) return x;
  if (source === "float32") return f64x2.promoteLow(x);
  if (source === "float64") return f32x4.demote(x);
  if (source === "int32" && target === "float32") return from === "uint32" ? f32x4.convertU(x) : f32x4.convertS(x);
  const convert = isUnsigned(from) ? "convertU" : "convertS";
  if (target === "float32")
    return fromLanes(emit, f32x4.replaceLane, (lane) => f32[convert](integerLane(from, x, lane)));
  return fromFloatLanes(emit, to, (lane) => f64[convert](integerLane(from, x, lane)));
}

function toInteger(emit: Emitter, from: DType, to: DType, x: Vector): Vector {
  const [source, target] = [laneTypeOf(from), laneTypeOf(to)];
  if (source === target) return x;
  if (source === "int64") return lowHalves(emit, from, x);
  if (source === "int32") return isUnsigned(from) ? i64x2.extendLowU(x) : i64x2.extendLowS(x);
  if (source === "float32" && target === "int32" && to !== "uint32") return i32x4.truncateS(x);
  return fromIntegerLanes(emit, to, (lane) =>
    i64[to === "uint64" ? "truncateU" : "truncateS"](floatLane(from, x, lane)),
  );
}

export function convert(emit: Emitter, from: DType, to: DType, x: Vector): Vector {
  if (to === "bool") return lowHalves(emit, from, vectors[laneTypeOf(from)].ne(x, v128.zero));
  if (from === "bool") return convert(emit, "int32", to, emit.fn.let(i32x4.neg(x)));
  return narrowTo(emit, to, (dtypeInfo[to].kind === "float" ? toFloat : toInteger)(emit, from, to, x));
}
