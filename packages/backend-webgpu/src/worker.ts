// The script of a Web Worker that serves a model built with `worker: true`.
import { serveInWebWorker } from "@sardonyx/core/worker";
import { makeWebGpuBackend } from "./backend.ts";
import { browserPlatform } from "./browser/platform.ts";

serveInWebWorker(makeWebGpuBackend(browserPlatform));
