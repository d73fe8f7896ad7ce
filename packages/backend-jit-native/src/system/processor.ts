// What the processor has, and the system lets a process use.
import { CodeBuffer } from "../code/code-buffer.ts";
import { instruction, memory, physical } from "../code/instructions.ts";
import { conventionOf } from "../x86/calls.ts";
import { scalar } from "../x86/forms.ts";
import { ffi, once } from "./ffi.ts";
import { cLibrary, mapCode } from "./pages.ts";

export const INSTRUCTION_SETS = [
  "avx2",
  "avx2-vnni",
  "avx512",
  "avx512-vnni",
  "avx512-amx",
  "neon",
  "neon-dot",
] as const;
export type InstructionSet = (typeof INSTRUCTION_SETS)[number];

export interface Processor {
  /** Those that can be used, the best last. */
  readonly sets: readonly InstructionSet[];
  /** Of one core's second-level cache. */
  readonly cacheBytes: number;
  readonly threadsOfACore: number;
}

/** The four registers that an instruction leaves, for a leaf and a part of it. */
export type Query = (name: "cpuid" | "xgetbv", leaf: number, part?: number) => Uint32Array;

const [A, C, D, B, SAVED_B, RESULTS] = [0, 1, 2, 3, 10, 11].map((number) => physical("integer", number));

const query: Query = (name, leaf, part = 0) => {
  const [results] = conventionOf(process.platform === "win32").operands;
  const code = new CodeBuffer();
  code.assemble([
    instruction(scalar("mov", 8), RESULTS, results),
    instruction(scalar("mov", 8), SAVED_B, B),
    instruction(scalar("mov.constant"), A, leaf),
    instruction(scalar("mov.constant"), C, part),
    instruction(scalar(name)),
    ...[A, B, C, D].map((register, i) => instruction(scalar("mov.store"), memory(RESULTS, 4 * i), register)),
    instruction(scalar("mov", 8), B, SAVED_B),
    instruction(scalar("ret")),
  ]);
  const [koffi, pages, words] = [ffi(), mapCode(code.bytes), new Uint32Array(4)];
  koffi.call(BigInt(pages.address), koffi.proto("void", ["void *"]), words);
  pages.free();
  return words;
};

const has = (word: number, ...bits: number[]): boolean => bits.every((bit) => (word >>> bit) & 1);

/** The bits by which `cpuid` tells of each feature, and `xgetbv` of the registers that the system keeps. */
const [FMA, XGETBV, AVX] = [12, 27, 28];
const [AVX2, BMI2, AVX512_PARTS] = [5, 8, [16, 17, 30, 31]];
const [AVX512_VNNI, AVX_VNNI] = [11, 4];
const [AVX_STATE, AVX512_STATE] = [
  [1, 2],
  [5, 6, 7],
];
const [AMX_PARTS, AMX_STATE] = [
  [24, 25],
  [17, 18],
];
const USUAL_CACHE_BYTES = 512 * 1024;

export function x86Processor(ask: Query): Processor {
  const [mostLeaf] = ask("cpuid", 0);
  const leaf = (number: number, part = 0): Uint32Array =>
    number <= mostLeaf ? ask("cpuid", number, part) : new Uint32Array(4);
  const [basic, [mostPart, wide, more, latest]] = [leaf(1)[2], leaf(7)];
  const state = has(basic, XGETBV) ? ask("xgetbv", 0)[0] : 0;
  const avx2 = has(basic, FMA, AVX) && has(wide, AVX2, BMI2) && has(state, ...AVX_STATE);
  const avx512 = avx2 && has(wide, ...AVX512_PARTS) && has(state, ...AVX512_STATE);
  const found: Partial<Record<InstructionSet, boolean>> = {
    avx2,
    "avx2-vnni": avx2 && mostPart >= 1 && has(leaf(7, 1)[0], AVX_VNNI),
    avx512,
    "avx512-vnni": avx512 && has(more, AVX512_VNNI),
    "avx512-amx": avx512 && has(more, AVX512_VNNI) && has(latest, ...AMX_PARTS) && has(state, ...AMX_STATE),
  };
  return {
    sets: INSTRUCTION_SETS.filter((set) => found[set]),
    cacheBytes: (ask("cpuid", 0x80000006)[2] >>> 16) * 1024 || USUAL_CACHE_BYTES,
    threadsOfACore: leaf(0xb)[1] & 0xffff || 1,
  };
}

const [HARDWARE_CAPABILITIES, LINUX_DOT_PRODUCT, WINDOWS_DOT_PRODUCT] = [16, 20, 43];

function hasDotProduct(): boolean {
  // Every Mac with an Arm processor has it.
  if (process.platform === "darwin") return true;
  if (process.platform === "win32")
    return ffi().load("kernel32.dll").func("int IsProcessorFeaturePresent(uint32_t)")(WINDOWS_DOT_PRODUCT) !== 0;
  return has(cLibrary().func("uint32_t getauxval(unsigned long)")(HARDWARE_CAPABILITIES), LINUX_DOT_PRODUCT);
}

export const processor: () => Processor = once(() =>
  process.arch === "x64"
    ? x86Processor(query)
    : { sets: hasDotProduct() ? ["neon", "neon-dot"] : ["neon"], cacheBytes: USUAL_CACHE_BYTES, threadsOfACore: 1 },
);

const [ARCH_PRCTL, REQUEST_PERMISSION, TILE_DATA] = [158, 0x1023, 18];

/** Linux lets a process use AMX once it has asked. That makes each signal's frame larger, so it is asked only for a model that gains. */
export const mayUseMatrixUnit: () => boolean = once(
  () =>
    process.platform === "linux" &&
    Number(cLibrary().func("long syscall(long, long, long)")(ARCH_PRCTL, REQUEST_PERMISSION, TILE_DATA)) === 0,
);
