import { type Backend, registerBackend } from "@sardonyx/core";
import { makeWebGpuBackend } from "./backend.ts";
import type { WebGpuConfig } from "./config.ts";
import { nodePlatform } from "./node/platform.ts";

export type { WebGpuConfig };

export const webGpuBackend: Backend<WebGpuConfig> = { ...makeWebGpuBackend(nodePlatform), moduleUrl: import.meta.url };

registerBackend(webGpuBackend);
