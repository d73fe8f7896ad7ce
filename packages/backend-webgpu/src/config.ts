import { booleanField, type ConfigFields, choiceField } from "@sardonyx/core/kit";
import { type SessionConfig, sessionFields } from "@sardonyx/ort-session";

export const NAME = "webgpu";

export interface WebGpuConfig extends SessionConfig {
  readonly powerPreference: "high-performance" | "low-power";
  /** The layout in which the engine computes convolutions and pools. The model's own values keep theirs. */
  readonly layout: "NHWC" | "NCHW";
  /** Whether a node that the GPU cannot run may go to the engine's CPU kernels. */
  readonly cpuFallback: boolean;
  /** Computes float16 in float32 even where the adapter has float16. */
  readonly widenFloat16: boolean;
  /** In a browser, the URL of the folder that serves the engine's .wasm and .mjs files. */
  readonly wasmPaths: string | undefined;
}

export const configFields: ConfigFields<WebGpuConfig> = {
  ...sessionFields,
  powerPreference: choiceField(["high-performance", "low-power"], "high-performance"),
  layout: choiceField(["NHWC", "NCHW"], "NHWC"),
  cpuFallback: booleanField(true),
  widenFloat16: booleanField(false),
  wasmPaths: {
    expected: 'the URL of a folder, ending in "/"',
    fallback: undefined,
    accepts: (json) => typeof json === "string" && json.endsWith("/"),
  },
};
