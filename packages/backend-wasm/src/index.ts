import { type Backend, registerBackend } from "@sardonyx/core";
import { webWorkerScripts } from "@sardonyx/core/kit";
import { makeWasmBackend, type WasmConfig } from "./backend.ts";

export type { WasmConfig };

// This entry of the engine leaves out its GPU providers, which halves the download.
export const wasmBackend: Backend<WasmConfig> = makeWasmBackend(() => import("onnxruntime-web/wasm"));

registerBackend(wasmBackend);
webWorkerScripts.set("wasm", () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
