// onnxruntime-web's API, for pages and their workers.
import "@sardonyx/backend-jit";
import { serveProviders } from "./backend.ts";

const MOST_DEFAULT_THREADS = 4;

serveProviders({
  // As onnxruntime-web does, this leaves half of the cores to the page.
  jitThreads: () =>
    globalThis.crossOriginIsolated ? Math.min(Math.ceil(navigator.hardwareConcurrency / 2), MOST_DEFAULT_THREADS) : 1,
});

export * from "./api.ts";
export * as default from "./api.ts";
