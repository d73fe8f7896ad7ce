import type { CostedBackend } from "@sardonyx/core/kit";
import { type ConfigFields, fail, parseConfigFields, quote } from "@sardonyx/core/kit";
import {
  availabilityOf,
  compileOnEngine,
  type Engine,
  type EngineModule,
  engineOverhead,
  engineSupports,
  Queue,
  type SessionConfig,
  sessionFields,
  sessionOptionsOf,
} from "@sardonyx/ort-session";

export interface WasmConfig extends SessionConfig {
  /** The URL of the folder that serves the engine's .wasm and .mjs files. */
  readonly wasmPaths: string | undefined;
}

const NAME = "wasm";

const configFields: ConfigFields<WasmConfig> = {
  ...sessionFields,
  wasmPaths: {
    expected: 'the URL of a folder, ending in "/"',
    fallback: undefined,
    accepts: (json) => typeof json === "string" && json.endsWith("/"),
  },
};

/** Overlapping calls corrupt the engine's stack and mix up weights, even when they are on different sessions. */
const queue = new Queue();
let hasStarted = false;

function engineFor(module: EngineModule, config: WasmConfig): Engine {
  const { wasm } = module.env;
  if (!hasStarted) {
    wasm.numThreads = config.threads ?? wasm.numThreads;
    wasm.wasmPaths = config.wasmPaths ?? wasm.wasmPaths;
    hasStarted = true;
  } else if (config.threads !== undefined && config.threads < (wasm.numThreads ?? 1)) {
    fail(
      "InvalidBackendConfig",
      `The config of the backend ${quote(NAME)} has ${config.threads} for "threads", but the engine has started with ${wasm.numThreads}, which it keeps. Give "threads" to the first model.`,
    );
  }
  const options = { ...sessionOptionsOf(config), executionProviders: ["wasm"] };
  return { backend: NAME, module, options, queue, readsFiles: false, memoryBytes: 2 ** 32 };
}

export function makeWasmBackend(loadModule: () => Promise<EngineModule>): CostedBackend<WasmConfig> {
  return {
    name: NAME,
    apiVersion: 1,
    needsFixedShapes: false,
    availability: () => availabilityOf("onnxruntime-web", loadModule),
    parseConfig: (json) => parseConfigFields(NAME, json, configFields),
    cost: () => ({ ...engineOverhead, workPerMicrosecond: 10_000 }),
    supports: engineSupports,
    compile: async (graph, config, context) => compileOnEngine(engineFor(await loadModule(), config), graph, context),
  };
}
