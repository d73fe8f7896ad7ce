import { type Backend, registerBackend } from "@sardonyx/core";
import { type CostedBackend, parseConfigFields } from "@sardonyx/core/kit";
import {
  availabilityOf,
  compileOnEngine,
  type Engine,
  engineOverhead,
  engineSupports,
  maySaturate,
  Queue,
  sessionOptionsOf,
  withSessionEntries,
  withUnsignedWeights,
} from "@sardonyx/ort-session";
import { loadNativeEngine } from "@sardonyx/ort-session/native";
import { type CpuNativeConfig, configFields } from "./config.ts";

export type { CpuNativeConfig };

const NAME = "cpu-native";

/** Fixed dims let the engine make SkipLayerNormalization, whose CPU kernel is slower than the two that it replaces. */
const WITHOUT_SLOW_FUSIONS = { optimization: { disable_specified_optimizers: "SkipLayerNormFusion" } };

async function engineFor(config: CpuNativeConfig): Promise<Engine> {
  // The engine reads this when the process makes its first session.
  if (!config.telemetry) process.env.ORT_DISABLE_TELEMETRY ??= "1";
  return {
    backend: NAME,
    module: await loadNativeEngine(),
    options: {
      ...sessionOptionsOf(config),
      executionProviders: config.executionProviders,
      intraOpNumThreads: config.threads ?? 0,
      extra: config.executionProviders.every((provider) => provider === "cpu") ? WITHOUT_SLOW_FUSIONS : {},
    },
    queue: new Queue(),
    readsFiles: true,
    mayRoundToInt8: !config.exactInt8,
  };
}

const backend: CostedBackend<CpuNativeConfig> = {
  name: NAME,
  apiVersion: 1,
  needsFixedShapes: false,
  moduleUrl: import.meta.url,
  availability: () => availabilityOf("onnxruntime-node", loadNativeEngine),
  parseConfig: (json) => parseConfigFields(NAME, json, configFields),
  cost: (threads) => ({ ...engineOverhead, workPerMicrosecond: threads === 1 ? 60_000 : 120_000 }),
  supports: engineSupports,
  async compile(graph, config, context) {
    const engine = await engineFor(config);
    if (!config.exactInt8 || !(await maySaturate(engine, graph, context)))
      return compileOnEngine(engine, graph, context);
    // The engine obeys this option on every CPU, and it halves the speed of those that do not need it.
    const precise = withSessionEntries(engine, { x64quantprecision: "1" });
    return compileOnEngine(precise, withUnsignedWeights(graph, context), context);
  },
};

export const cpuNativeBackend: Backend<CpuNativeConfig> = backend;

registerBackend(cpuNativeBackend);
