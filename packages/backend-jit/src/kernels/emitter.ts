import { bytesOf, type DType, dtypeInfo, isFloat, range, type TypedArray, tensorOf } from "@sardonyx/core/internal";
import type { View } from "../program/view.ts";
import type { Vector } from "../wasm/code.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { absolute, f32x4, v128 } from "../wasm/instructions.ts";
import type { Callee, ModuleBuilder } from "../wasm/module.ts";
import type { Target } from "../wasm/target.ts";
import { Walker } from "./walker.ts";

/**
 * How a dtype is held in a vector. Narrow floats are held as their float32 values, narrow integers are extended, and a
 * bool is a 32-bit mask. In a kernel that has 64-bit values, every vector has two lanes in use.
 */
export type LaneType = "float32" | "float64" | "int32" | "int64";

export function laneTypeOf(dtype: DType): LaneType {
  return `${isFloat(dtype) ? "float" : "int"}${dtypeInfo[dtype].bits === 64 ? 64 : 32}`;
}

export function laneBytes(dtype: DType): number {
  return dtypeInfo[dtype].bits === 64 ? 8 : 4;
}

export const POOL_BYTES = 16384;

/** Constant vectors are kept in memory: V8 builds an inline one from scalars, on every round of a loop. */
export class ConstantPool {
  readonly address: number;
  readonly bytes: number[] = [];
  readonly #vectors = new Map<string, Vector>();

  constructor(address: number) {
    this.address = address;
  }

  vector(type: LaneType, values: readonly (number | bigint)[]): Vector {
    const key = `${type} ${values.map((value) => (Object.is(value, -0) ? "-0" : value))}`;
    const vector = this.#vectors.get(key) ?? this.#add(type, values);
    this.#vectors.set(key, vector);
    return vector;
  }

  #add(type: LaneType, values: readonly (number | bigint)[]): Vector {
    const lanes = range(16 / laneBytes(type)).map((lane) => values[lane % values.length]);
    const bytes = [...bytesOf(tensorOf(type, [lanes.length], lanes).data as TypedArray)];
    if (bytes.every((byte) => byte === 0)) return v128.zero;
    if (this.bytes.length === POOL_BYTES) return v128.constant(bytes);
    return v128.load(absolute(this.address + this.bytes.push(...bytes) - 16));
  }
}

/** What the kernels of one module share. */
export interface KernelContext {
  readonly module: ModuleBuilder;
  readonly target: Target;
  readonly pool: ConstantPool;
}

/** A function that takes the address of each of `pointers`. */
export interface Kernel {
  readonly callee: Callee;
  readonly pointers: readonly View[];
}

/** What is at hand while one function of a kernel is written. */
export class Emitter {
  readonly context: KernelContext;
  readonly fn: FunctionBuilder;
  readonly walker: Walker;
  readonly lanes: number;

  constructor(context: KernelContext, fn: FunctionBuilder, pointers: readonly View[], lanes: number) {
    this.context = context;
    this.fn = fn;
    this.walker = new Walker(fn, pointers);
    this.lanes = lanes;
  }

  splat(dtype: DType, value: number | bigint): Vector {
    return this.context.pool.vector(laneTypeOf(dtype), [dtype === "bool" && value ? -1 : value]);
  }

  float(value: number): Vector {
    return this.splat("float32", value);
  }

  int(value: number): Vector {
    return this.splat("int32", value);
  }

  /** `a * b + c`, rounded once or twice as the processor prefers. */
  multiplyAdd(a: Vector, b: Vector, c: Vector): Vector {
    return this.context.target.relaxedSimd ? f32x4.relaxedMadd(a, b, c) : f32x4.add(c, f32x4.mul(a, b));
  }
}

export function defineKernel(
  context: KernelContext,
  pointers: readonly View[],
  lanes: number,
  write: (emit: Emitter) => void,
): Kernel {
  const callee = context.module.define(pointers.length, (fn) => write(new Emitter(context, fn, pointers, lanes)));
  return { callee, pointers };
}
