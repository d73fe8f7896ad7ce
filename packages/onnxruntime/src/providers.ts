import type { JsonObject } from "@sardonyx/core";
import { configureBackend } from "@sardonyx/core/bare";
import { SardonyxError } from "@sardonyx/core/kit";
import type { InferenceSession } from "onnxruntime-common";

/** A backend to build a session on. */
export interface Choice {
  readonly backend: string;
  readonly config: JsonObject;
}

export interface Threads {
  readonly asked: number | undefined;
  readonly forJit: number;
}

export const DEFAULT_PROVIDER = "cpu";

const ON_AUTO = [DEFAULT_PROVIDER, "wasm", "xnnpack", "webgl", "webnn", "nnapi"];
/** `auto` would otherwise move a large model to a GPU that was not asked for, and load an engine only to look for one. */
const CPU_BACKENDS = ["jit-native", "cpu-native", "jit", "wasm"];
/** Only onnxruntime-node can drive these devices. */
const ON_NATIVE_ENGINE = ["coreml", "cuda", "dml", "qnn", "tensorrt"];
/** A backend's own name serves as a provider, whose options are its config. */
const BY_NAME = ["auto", "jit", "jit-native", "cpu-native", "reference"];

export const providerNames: readonly string[] = [...ON_AUTO, "webgpu", ...ON_NATIVE_ENGINE, ...BY_NAME];

/** The providers that a session may name. Those that are not `bundled` need an engine beside Sardonyx. */
export function listSupportedBackends(): { name: string; bundled: boolean }[] {
  return providerNames.map((name) => ({ name, bundled: !ON_NATIVE_ENGINE.includes(name) && name !== "cpu-native" }));
}

/** Throws for a provider that cannot run here, which onnxruntime then passes over with a warning. */
export async function checkProvider(name: string): Promise<void> {
  if (ON_NATIVE_ENGINE.includes(name)) await configureBackend("cpu-native", {});
  else if (BY_NAME.includes(name)) await configureBackend(name, {});
}

/** Unless it is given a count, a native backend finds the physical cores, and `jit-native` leaves a small model on one. */
async function threadsFor(backend: string, { asked, forJit }: Threads): Promise<JsonObject> {
  if (backend === "reference") return {};
  if (asked !== undefined) return { threads: asked };
  const isOnJit = backend === "jit" || (backend === "auto" && !(await canUseMachineCode()));
  return isOnJit ? { threads: forJit } : {};
}

async function choiceFor(provider: InferenceSession.ExecutionProviderConfig, threads: Threads): Promise<Choice> {
  const { name, ...options } = typeof provider === "string" ? { name: provider } : provider;
  const on = async (backend: string, config: object = {}): Promise<Choice> => ({
    backend,
    config: { ...(await threadsFor(backend, threads)), ...config },
  });
  if (ON_NATIVE_ENGINE.includes(name)) return on("cpu-native", { executionProviders: [{ name, ...options }, "cpu"] });
  if (BY_NAME.includes(name)) return on(name, options);
  if (name === "webgpu" && (await canUseGpu())) return { backend: "webgpu", config: {} };
  return on("auto", { backends: CPU_BACKENDS });
}

function canUseMachineCode(): Promise<boolean> {
  return configureBackend("jit-native", {}).then(
    () => true,
    () => false,
  );
}

function canUseGpu(): Promise<boolean> {
  return configureBackend("webgpu", {}).then(
    async ({ backend }) => (await backend.hasHardwareDevice?.()) ?? false,
    () => false,
  );
}

/** Builds on the first provider that takes the model. If none does, the first one's error tells why. */
export async function onFirstProvider<Built>(
  given: readonly InferenceSession.ExecutionProviderConfig[],
  threads: Threads,
  build: (choice: Choice) => Promise<Built>,
): Promise<Built> {
  const errors = new Map<string, unknown>();
  for (const provider of given.length === 0 ? [DEFAULT_PROVIDER] : given) {
    const choice = await choiceFor(provider, threads);
    const key = JSON.stringify(choice);
    try {
      if (!errors.has(key)) return await build(choice);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      errors.set(key, error);
    }
  }
  throw [...errors.values()][0];
}

/** Any other error tells of the file or of the options. */
function isRefusal(error: unknown): boolean {
  return error instanceof SardonyxError && ["BackendError", "UnsupportedOperator"].includes(error.code);
}
