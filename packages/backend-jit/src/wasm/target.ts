import type { Vector } from "./code.ts";
import { absolute, f32x4, i16x8, v128 } from "./instructions.ts";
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

/** A module whose `probe` replaces the vector at address 0 by `compute` of it. */
function probeModule(compute: (operand: Vector) => Vector): Uint8Array<ArrayBuffer> {
  const module = new ModuleBuilder();
  module.export(
    "probe",
    module.define(0, (fn) => fn.do(v128.store(absolute(0), compute(fn.let(v128.load(absolute(0))))))),
  );
  return module.encode();
}

/** The first 16 bytes of memory, after a probe has replaced `operand` there. */
async function runProbe(compute: (operand: Vector) => Vector, operand: readonly number[]): Promise<ArrayBuffer> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  new Int8Array(memory.buffer).set(operand);
  const { instance } = await WebAssembly.instantiate(probeModule(compute), importsFor(memory));
  (instance.exports.probe as () => void)();
  return memory.buffer.slice(0, 16);
}

/** Only x86 sets the sign of the NaN that 0 / 0 gives. */
async function isX86(): Promise<boolean> {
  return new Int32Array(await runProbe((zero) => f32x4.div(zero, zero), []))[0] < 0;
}

/** The standard leaves it to each engine whether the byte -1 in a second operand means 255. */
async function readsUnsignedBytes(): Promise<boolean> {
  return new Int16Array(await runProbe((x) => i16x8.relaxedDot(x, x), [-1]))[0] === -255;
}

async function findTarget(): Promise<Target> {
  const x86 = await isX86();
  const relaxedSimd = WebAssembly.validate(probeModule((x) => f32x4.relaxedMadd(x, x, x)));
  return {
    relaxedSimd,
    multipliesBytes: relaxedSimd && (await readsUnsignedBytes()),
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
