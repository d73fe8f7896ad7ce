import { type Backend, type JsonObject, registerBackend } from "@sardonyx/core";
import { webWorkerScripts } from "@sardonyx/core/kit";
import { makeWebGpuBackend } from "./backend.ts";
import { engineDevice } from "./browser/engine.ts";
import { browserPlatform } from "./browser/platform.ts";
import type { WebGpuConfig } from "./config.ts";

export type { WebGpuConfig };

export const webGpuBackend: Backend<WebGpuConfig> = makeWebGpuBackend(browserPlatform);

/** The device that models run on when given none. Its buffers can be attached without their data leaving the GPU. */
export async function getWebGpuDevice(config: JsonObject = {}): Promise<GPUDevice> {
  return engineDevice(webGpuBackend.parseConfig(config));
}

registerBackend(webGpuBackend);
webWorkerScripts.set("webgpu", () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
