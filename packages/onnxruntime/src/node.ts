// onnxruntime-node's API.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { serveProviders } from "./backend.ts";

/** Each session has threads of its own, and few models keep more than these busy. */
const MOST_DEFAULT_THREADS = 8;

serveProviders({
  jitThreads: () => Math.min(availableParallelism(), MOST_DEFAULT_THREADS),
  // A loop of runs would otherwise keep a server from sending the tokens that it has made.
  beforeRun: () => setImmediate(),
});

export * from "./api.ts";
export * as default from "./api.ts";
