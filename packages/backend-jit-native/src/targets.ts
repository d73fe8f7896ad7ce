import type { ByteProduct, Target } from "@sardonyx/compiler";
import { arm64 } from "./arm64/index.ts";
import type { Architecture } from "./code/architecture.ts";
import type { InstructionSet } from "./system/processor.ts";
import { x86 } from "./x86/index.ts";

const BYTE_PRODUCTS: Readonly<Record<InstructionSet, ByteProduct>> = {
  avx2: "saturating",
  "avx2-vnni": "unsigned",
  avx512: "saturating",
  "avx512-vnni": "unsigned",
  "avx512-amx": "unsigned",
  neon: "none",
  "neon-dot": "signed",
};

/** An instruction set, as the compiler and as the code generator see it. */
export interface NativeTarget extends Target {
  readonly set: InstructionSet;
  readonly architecture: Architecture;
}

export function targetFor(set: InstructionSet, cacheBytes: number, platform: string = process.platform): NativeTarget {
  const features = {
    hasAvx512: set.startsWith("avx512"),
    hasVnni: BYTE_PRODUCTS[set] === "unsigned",
    isWindows: platform === "win32",
  };
  const architecture = set.startsWith("neon") ? arm64() : x86(features);
  return {
    set,
    architecture,
    lanes: architecture.vectorBytes / 4,
    vectorRegisters: architecture.registers.vector.length,
    spareRegisters: 0,
    byteProduct: BYTE_PRODUCTS[set],
    hoistsLoads: false,
    // The loop's own instructions share their ports with the multiply-adds of AVX-512.
    depthUnroll: features.hasAvx512 ? 4 : 2,
    prefetches: true,
    hasMatrixUnit: set === "avx512-amx",
    cacheBytes,
  };
}
