// The script of a Web Worker that serves a model built with `worker: true`.
import { serveInWebWorker } from "@sardonyx/core/worker";
import { makeWasmBackend } from "./backend.ts";

serveInWebWorker(makeWasmBackend(() => import("onnxruntime-web/wasm")));
