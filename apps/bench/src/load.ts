import { type LoadModelOptions, loadModel, type Model, type ModelData } from "@sardonyx/core";

/** One thread is every backend's default or a valid setting, but only some have the key. */
export function loadWithThreads(
  source: string | ModelData,
  options: LoadModelOptions,
  threads: number,
  config: Readonly<Record<string, string>> = {},
): Promise<Model> {
  return loadModel(source, { ...options, config: { ...config, threads } }).catch((error) => {
    if (threads === 1 && error?.code === "InvalidBackendConfig") return loadModel(source, { ...options, config });
    throw error;
  });
}
