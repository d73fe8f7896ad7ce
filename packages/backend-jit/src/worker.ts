// The script of a Web Worker that serves a model built with `worker: true`.
import { serveInWebWorker } from "@sardonyx/core/worker";
import { jitBackend } from "./backend.ts";

serveInWebWorker(jitBackend);
