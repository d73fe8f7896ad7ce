import { type Backend, registerBackend } from "@sardonyx/core";
import { parseConfigFields } from "@sardonyx/core/internal";
import {
  availabilityOf,
  compileOnEngine,
  type Engine,
  type EngineModule,
  engineSupports,
  Queue,
  sessionOptionsOf,
  withExactInt8,
} from "@sardonyx/ort-session";
import { type CpuNativeConfig, configFields } from "./config.ts";

export type { CpuNativeConfig };

const NAME = "cpu-native";

const loadModule = (): Promise<EngineModule> => import("onnxruntime-node");

async function engineFor(config: CpuNativeConfig): Promise<Engine> {
  // The engine reads this when the process makes its first session.
  if (!config.telemetry) process.env.ORT_DISABLE_TELEMETRY ??= "1";
  return {
    backend: NAME,
    module: await loadModule(),
    options: {
      ...sessionOptionsOf(config),
      executionProviders: config.executionProviders,
      intraOpNumThreads: config.threads ?? 0,
      extra: { session: { x64quantprecision: config.exactInt8 ? "1" : "0" } },
    },
    queue: new Queue(),
    readsFiles: true,
  };
}

export const cpuNativeBackend: Backend<CpuNativeConfig> = {
  name: NAME,
  apiVersion: 1,
  needsFixedShapes: false,
  moduleUrl: import.meta.url,
  availability: () => availabilityOf("onnxruntime-node", loadModule),
  parseConfig: (json) => parseConfigFields(NAME, json, configFields),
  supports: engineSupports,
  async compile(graph, config, context) {
    const engine = await engineFor(config);
    return compileOnEngine(engine, config.exactInt8 ? await withExactInt8(engine, graph, context) : graph, context);
  },
};

registerBackend(cpuNativeBackend);
