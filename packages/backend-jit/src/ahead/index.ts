import type { BuildOptions, ModelData, VariableProfileTable } from "@sardonyx/core";

export interface AheadOfTimeConfig {
  /** Uses fused multiply-adds. That is faster, but the module then does not load on Node 20 or in Safari. */
  readonly relaxedSimd?: boolean;
  /** Uses Winograd's convolution where it is faster. It makes those weights up to four times larger. */
  readonly winograd?: boolean;
}

export type AheadOfTimeOptions = Pick<BuildOptions, "signal" | "limits">;

/** The contents of each file, by its name. They belong in one folder. */
export type CompiledFiles = Readonly<Record<"model.wasm" | "model.weights" | "model.mjs" | "model.d.mts", Uint8Array>>;

/** Compiles a model whose table has fixed dims into files that run without Sardonyx. */
export async function compileAheadOfTime(
  table: VariableProfileTable,
  data: ModelData,
  config?: AheadOfTimeConfig | string,
  options: AheadOfTimeOptions = {},
): Promise<CompiledFiles> {
  const { compileFiles } = await import("./compile.ts");
  return compileFiles(table, data, config, options);
}
