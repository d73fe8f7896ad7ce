import type { ModelData, ModelSource } from "@sardonyx/core";
import { fail, quote } from "@sardonyx/core/kit";
import { env, type InferenceSession } from "onnxruntime-common";

type SessionOptions = InferenceSession.SessionOptions;

/** The entries of `extra` that tune only the engine's speed, memory or checks. */
const HARMLESS_ENTRIES = [
  /^session\.(intra_op|inter_op)[._]/,
  /^session\.(disable_prepacking|use_env_allocators|use_device_allocator_for_initializers|dynamic_block_base)$/,
  /^session\.(force_spinning_stop|strict_shape_type_inference|use_ort_model_bytes_\w+|x64quantprecision)$/,
  /^session\.(disable_quant_qdq|disable_double_qdq_remover|qdqisint8allowed)$/,
  /^optimization\.disable_specified_optimizers$/,
  /^memory\.enable_memory_arena_shrinkage$/,
  /^disable_synchronize_execution_providers$/,
];
/** A switch that is off asks for nothing. */
const OFF = ["0", "false"];

function entriesOf(tree: object, prefix = ""): [key: string, value: unknown][] {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "object" && value !== null ? entriesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/** Refuses an entry that may change the answers. */
export function checkExtra(extra: object | undefined): void {
  for (const [key, value] of entriesOf(extra ?? {})) {
    if (value === undefined || OFF.includes(String(value)) || HARMLESS_ENTRIES.some((each) => each.test(key))) continue;
    if (key === "session.load_model_format" && value === "ONNX") continue;
    fail(
      "InvalidBackendConfig",
      `The option ${quote(`extra.${key}`)} may change answers, and is not supported. Leave it out.`,
    );
  }
}

export function checkSessionOptions({ extra, optimizedModelFilePath }: SessionOptions): void {
  checkExtra(extra);
  if (optimizedModelFilePath)
    fail("InvalidBackendConfig", 'The option "optimizedModelFilePath" is not supported. Use: sardonyx optimize');
}

/** How many threads the caller asks for, if it does. 0 leaves that open, as it does for onnxruntime. */
export function threadsOf({ intraOpNumThreads }: SessionOptions): number | undefined {
  const counts = { intraOpNumThreads, "env.wasm.numThreads": env.wasm.numThreads };
  for (const [name, count = 0] of Object.entries(counts)) {
    if (!Number.isInteger(count) || count < 0)
      fail("InvalidBackendConfig", `The option ${quote(name)} must be a whole number, but is ${quote(String(count))}.`);
    if (count > 0) return count;
  }
  return undefined;
}

/** onnxruntime copies the bytes that it is given, so its callers are free to reuse them. */
export function ownCopy(source: ModelSource | ArrayBufferLike): ModelSource {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source);
  return typeof source === "object" && "byteLength" in source ? new Uint8Array(source).slice() : source;
}

export function externalDataOf({ externalData = [] }: SessionOptions): Map<string, ModelSource> {
  return new Map(
    externalData.map((file) => {
      const { path, data } = typeof file === "string" ? { path: file, data: file } : file;
      return [path.replace(/^\.\//, ""), ownCopy(data)];
    }),
  );
}

/** onnxruntime passes over a name that no input has. */
export function overriddenDims(
  { freeDimensionOverrides = {} }: SessionOptions,
  data: ModelData,
): Record<string, number> {
  const named = new Set(data.inputs.flatMap(({ dims }) => dims ?? []));
  return Object.fromEntries(Object.entries(freeDimensionOverrides).filter(([name]) => named.has(name)));
}
