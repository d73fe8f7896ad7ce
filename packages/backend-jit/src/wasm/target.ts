import type { Vector } from "./code.ts";
import { absolute, f32x4, v128 } from "./instructions.ts";
import { importsFor, ModuleBuilder } from "./module.ts";

/** What the kernels may assume of the engine and the processor. */
export interface Target {
  readonly relaxedSimd: boolean;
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

/** Only x86 sets the sign of the NaN that 0 / 0 gives. */
async function isX86(): Promise<boolean> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { instance } = await WebAssembly.instantiate(
    probeModule((zero) => f32x4.div(zero, zero)),
    importsFor(memory),
  );
  (instance.exports.probe as () => void)();
  return new Int32Array(memory.buffer)[0] < 0;
}

let probed: Promise<Target> | undefined;

/** Rejects where WebAssembly, its SIMD, or compiling at run time is not to be had. */
export function probeTarget(): Promise<Target> {
  probed ??= isX86().then((x86) => ({
    relaxedSimd: WebAssembly.validate(probeModule((x) => f32x4.relaxedMadd(x, x, x))),
    vectorRegisters: x86 ? 16 : 32,
    // No probe can see a scheduler, but Float16Array came soon after the new one. Wrong caution costs about 5%.
    hoistsLoads: !("Float16Array" in globalThis),
  }));
  return probed;
}
