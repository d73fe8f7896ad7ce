import { controlRegion, type Target } from "@sardonyx/compiler";
import {
  add,
  constant,
  div,
  dotBytes,
  loadVector,
  multiplyAdd,
  pointerInto,
  RoutineBuilder,
  type Vector,
} from "@sardonyx/compiler/ir";
import { instantiate } from "./loader.ts";
import { writeModule } from "./wasm/index.ts";

export interface WasmTarget extends Target {
  readonly relaxedSimd: boolean;
}

/** For any WebAssembly runtime on any processor. Tiles for the least of both run well on the others. */
export const anyMachine: WasmTarget = {
  lanes: 4,
  vectorRegisters: 16,
  spareRegisters: 3,
  byteProduct: "none",
  hoistsLoads: true,
  depthUnroll: 4,
  prefetches: false,
  cacheBytes: 512 * 1024,
  relaxedSimd: false,
};

type Probe = (code: RoutineBuilder) => Vector;

const START = pointerInto(controlRegion, 0);
const POOL_ADDRESS = 256;

function operand(stored: "int32" | "float32", index: number): Vector {
  return loadVector(`${stored}[]`, { address: { pointer: START, offset: 16 * index }, stored, stride: 4, count: 4 });
}

/** A module whose `run` stores the first lane of a vector at address 0. */
function probeModule(compute: Probe): Uint8Array<ArrayBuffer> {
  const probe = RoutineBuilder.build("probe", [], (code) =>
    code.store(compute(code), { pointer: START, offset: 0 }, "int32"),
  );
  const addresses = { of: () => 0, pool: POOL_ADDRESS };
  return writeModule(probe, { relaxedSimd: true, addresses, sharedMemory: false, callbacks: [] }).module.encode();
}

/** The bits of the probe's result, on a memory that starts with `contents`. */
async function runProbe(compute: Probe, contents: readonly number[]): Promise<number> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  new Int8Array(memory.buffer).set(contents);
  (await instantiate(probeModule(compute), memory)).run(0);
  return new Int32Array(memory.buffer)[0];
}

/** Only x86 sets the sign of the NaN that 0 / 0 gives. */
async function isX86(): Promise<boolean> {
  return (await runProbe(() => div(operand("float32", 0), operand("float32", 0)), [])) < 0;
}

/**
 * The standard leaves it open whether the byte -1 in a second operand means 255. And without AVX, V8's baseline compiler
 * overwrites a first operand whose register it gives to the result. So each operand is tried both kept and given up.
 */
async function multipliesBytesRightly(): Promise<boolean> {
  const [unsigned, signed] = [255, -3];
  const everyWay: Probe = (code) => {
    const [lefts, rights] = [0, 1].map((index) => [operand("int32", index), code.let(operand("int32", index))]);
    const products = lefts.flatMap((left) =>
      rights.map((right) => code.let(dotBytes(left, right, constant("int32[]", 0)))),
    );
    return products.reduce<Vector>((sum, each) => add(sum, each), constant("int32[]", 0));
  };
  return (await runProbe(everyWay, [unsigned, ...new Array(15).fill(0), signed])) === 4 * unsigned * signed;
}

async function findTarget(): Promise<WasmTarget> {
  const x86 = await isX86();
  const x = operand("float32", 0);
  const relaxedSimd = WebAssembly.validate(probeModule(() => multiplyAdd(x, x, x)));
  return {
    ...anyMachine,
    relaxedSimd,
    byteProduct: relaxedSimd && (await multipliesBytesRightly()) ? "saturating" : "none",
    vectorRegisters: x86 ? 16 : 32,
    // V8 did so before version 13. No probe can see a scheduler, but Float16Array came soon after the new one. Wrong
    // caution costs about 5%.
    hoistsLoads: !("Float16Array" in globalThis),
  };
}

let probed: Promise<WasmTarget> | undefined;

/** Rejects where WebAssembly, its SIMD, or compiling at run time is not to be had. */
export function probeTarget(): Promise<WasmTarget> {
  probed ??= findTarget();
  return probed;
}
