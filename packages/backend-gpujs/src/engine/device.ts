import type { GPU, IKernelRunShortcut } from "gpu.js";
import { nativeDefinitions } from "../source/natives.ts";

export type GpuJs = typeof import("gpu.js");

/** Texels where kernels can read them. */
export interface Store {
  /** What a kernel takes as its argument. */
  readonly texels: unknown;
  dispose(): void;
}

export interface Upload extends Store {
  /** Takes as many floats as the texture's rectangle holds. */
  write(floats: Float32Array): void;
}

export interface Kernel extends Store {
  run(): void;
}

/** gpu.js in one mode. */
export interface Device {
  /** The mode, and what runs it. */
  readonly description: string;
  readonly isHardware: boolean;
  readonly isLost: boolean;
  upload(texels: number): Upload;
  kernel(source: string, texels: number, operands: readonly Store[]): Kernel;
  /** Resolves when the kernels that have run are done, so that `read` will not block. */
  idle(signal: AbortSignal | undefined): Promise<void>;
  read(store: Store, texels: number): Float32Array;
}

export function addNatives(gpu: GPU, language: "glsl" | "javascript"): GPU {
  for (const { name, source, ...types } of nativeDefinitions(language))
    gpu.addNativeFunction(name, source, types as never);
  return gpu;
}

export function createKernel(gpu: GPU, source: string, output: number[], argumentTypes: string[]): IKernelRunShortcut {
  return gpu.createKernel(source, {
    output,
    pipeline: true,
    precision: "single",
    tactic: "precision",
    fixIntegerDivisionAccuracy: false,
    loopMaxIterations: 2 ** 31 - 1,
    returnType: "Array(4)",
    argumentTypes,
    // gpu.js would otherwise move the kernel to the processor, and only warn.
    onRequestFallback() {
      throw new Error("gpu.js cannot run this kernel in the mode that was chosen.");
    },
  } as never);
}
