import type { Vector } from "./code.ts";
import type { FunctionBuilder } from "./function.ts";
import { absolute, f32x4, i16x8, i32x4, v128 } from "./instructions.ts";
import { importsFor, ModuleBuilder } from "./module.ts";

/** What the kernels may assume of the engine and the processor. */
export interface Target {
  readonly relaxedSimd: boolean;
  /** Whether the relaxed dot product takes signed bytes and unsigned ones, as on x86. */
  readonly multipliesBytes: boolean;
  /** 16 on x86-64 and 32 on Arm. It bounds the size of a register tile. */
  readonly vectorRegisters: number;
  /**
   * Whether the engine may do all the loads of a loop's body before its arithmetic, as V8 did before version 13. What a
   * body loads must then fit the registers too, or a product runs at half speed.
   */
  readonly hoistsLoads: boolean;
}

/** A module whose `probe` stores a vector at address 0. */
function probeModule(compute: (fn: FunctionBuilder) => Vector): Uint8Array<ArrayBuffer> {
  const module = new ModuleBuilder();
  module.export(
    "probe",
    module.define(0, (fn) => fn.do(v128.store(absolute(0), compute(fn)))),
  );
  return module.encode();
}

/** The first 16 bytes of a memory that started with `contents`, after a probe has run. */
async function runProbe(compute: (fn: FunctionBuilder) => Vector, contents: readonly number[]): Promise<ArrayBuffer> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  new Int8Array(memory.buffer).set(contents);
  const { instance } = await WebAssembly.instantiate(probeModule(compute), importsFor(memory));
  (instance.exports.probe as () => void)();
  return memory.buffer.slice(0, 16);
}

const operand = (index: number): Vector => v128.load(absolute(16 * index));

/** Only x86 sets the sign of the NaN that 0 / 0 gives. */
async function isX86(): Promise<boolean> {
  return new Int32Array(await runProbe(() => f32x4.div(operand(0), operand(0)), []))[0] < 0;
}

/**
 * The standard leaves it open whether the byte -1 in a second operand means 255. And without AVX, V8's baseline compiler
 * overwrites a first operand whose register it gives to the result. So each operand is tried both kept and given up.
 */
async function multipliesBytesRightly(): Promise<boolean> {
  const [signed, unsigned] = [-3, 255];
  const everyWay = (fn: FunctionBuilder): Vector => {
    const [lefts, rights] = [0, 1].map((index) => [operand(index), fn.let(operand(index))]);
    const products = lefts.flatMap((left) => rights.map((right) => fn.let(i16x8.relaxedDot(left, right))));
    return products.reduce((sum, each) => i32x4.add(sum, i32x4.extendLowS(each)), v128.zero);
  };
  const contents = [signed, ...new Array(15).fill(0), unsigned];
  return new Int32Array(await runProbe(everyWay, contents))[0] === 4 * signed * unsigned;
}

async function findTarget(): Promise<Target> {
  const x86 = await isX86();
  const relaxedSimd = WebAssembly.validate(probeModule(() => f32x4.relaxedMadd(operand(0), operand(0), operand(0))));
  return {
    relaxedSimd,
    multipliesBytes: relaxedSimd && (await multipliesBytesRightly()),
    vectorRegisters: x86 ? 16 : 32,
    // No probe can see a scheduler, but Float16Array came soon after the new one. Wrong caution costs about 5%.
    hoistsLoads: !("Float16Array" in globalThis),
  };
}

let probed: Promise<Target> | undefined;

/** Rejects where WebAssembly, its SIMD, or compiling at run time is not to be had. */
export function probeTarget(): Promise<Target> {
  probed ??= findTarget();
  return probed;
}
