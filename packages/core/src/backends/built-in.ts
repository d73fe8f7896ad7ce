// Types alone, so that an editor knows the built-in backends before any is imported. Each backend checks its own config.
import type { JsonObject } from "./backend.ts";

type Threads = { readonly threads?: number };

type CompilerConfig = Threads & { readonly profile?: boolean; readonly winograd?: boolean; readonly padding?: boolean };

type EngineConfig = Threads & {
  readonly graphOptimizationLevel?: "disabled" | "basic" | "extended" | "all";
  readonly logLevel?: "verbose" | "info" | "warning" | "error" | "fatal";
};

type EngineProvider = "cpu" | "coreml" | "cuda" | "dml" | "qnn" | "tensorrt" | "webgpu";

/** The config of each built-in backend, by its name. */
export interface BackendConfigs {
  auto: Threads & { readonly measure?: boolean; readonly backends?: readonly BackendName[] };
  composite: { readonly backends: readonly (JsonObject & { readonly type: BackendName })[] };
  jit: CompilerConfig & { readonly relaxedSimd?: boolean };
  "jit-native": CompilerConfig & {
    readonly instructionSet?: "avx2" | "avx2-vnni" | "avx512" | "avx512-vnni" | "avx512-amx" | "neon" | "neon-dot";
  };
  "cpu-native": EngineConfig & {
    readonly executionProviders?: readonly (EngineProvider | (JsonObject & { readonly name: EngineProvider }))[];
    readonly exactInt8?: boolean;
    readonly telemetry?: boolean;
  };
  wasm: EngineConfig & { readonly wasmPaths?: string };
  webgpu: EngineConfig & {
    readonly powerPreference?: "high-performance" | "low-power";
    readonly layout?: "NHWC" | "NCHW";
    readonly cpuFallback?: boolean;
    readonly widenFloat16?: boolean;
    readonly wasmPaths?: string;
  };
  tfjs: Threads & { readonly engine?: "node" | "webgl" | "wasm" | "cpu"; readonly wasmPaths?: string };
  gpujs: { readonly mode?: "webgl2" | "cpu" };
}

/** Any string, of which an editor offers the built-in names. */
export type BackendName = keyof BackendConfigs | "reference" | (string & {});

/** A backend's settings, as an object or as JSON text. An editor offers the keys of a built-in backend. */
export type BackendConfig<Name extends BackendName = BackendName> =
  BackendConfigs[Extract<Name, keyof BackendConfigs>] | JsonObject | string;
