import type { Verdict } from "@sardonyx/core";
import { fail, messageOf, quote } from "@sardonyx/core/kit";
import { Engine, type EngineName, registeredName, type Tf } from "./engine.ts";

export interface EngineConfig {
  readonly engine: EngineName | undefined;
  readonly threads: number | undefined;
  /** The URL of the folder that serves the wasm engine's .wasm files. */
  readonly wasmPaths: string | undefined;
}

/** How a platform gets one engine. */
export interface EngineSource {
  readonly name: EngineName;
  /** Imports the engine's package, which registers it. */
  load(config: Partial<EngineConfig>): Promise<unknown>;
  /** Wraps the making of the engine. */
  around?<Made>(make: () => Promise<Made>): Promise<Made>;
  /** Why the engine is not worth taking unless the config names it. */
  objection?(): string | undefined;
}

const CORE_PACKAGE = "@tensorflow/tfjs-core";
const packageOf = (name: EngineName): string => `@tensorflow/tfjs-${name === "node" ? name : `backend-${name}`}`;
const firstLine = (error: unknown): string =>
  ((error as Partial<Error> | undefined)?.message ?? messageOf(error)).split("\n")[0];

const loadCore = (): Promise<Tf> => import("@tensorflow/tfjs-core");

async function startEngine(source: EngineSource, config: EngineConfig): Promise<Engine> {
  await source.load(config).catch((error) => {
    throw new Error(
      `it could not be loaded. Install it with: npm install ${packageOf(source.name)} (${firstLine(error)})`,
    );
  });
  const tf = await loadCore();
  const { registry } = tf.engine();
  const name = registeredName(source.name);
  // `setBackend` would hide the cause of a failure, and would stop every other engine until this one is ready.
  const make = async (): Promise<(typeof registry)[string]> => tf.findBackendFactory(name)();
  registry[name] ??= await (source.around?.(make) ?? make());
  if (source.name === "webgl" && !tf.env().getBool("WEBGL_RENDER_FLOAT32_ENABLED"))
    throw new Error("this device computes in 16-bit floats only");
  return new Engine(tf, source.name);
}

interface Started {
  readonly engine: Promise<Engine>;
  readonly threads: number | undefined;
}

/** The engines of a platform. Each starts once, with the config of the first model that wants it. */
export class Engines {
  readonly #sources: readonly EngineSource[];
  readonly #started = new Map<EngineName, Started>();

  /** The best source comes first. */
  constructor(sources: readonly EngineSource[]) {
    this.#sources = sources;
  }

  async availability(): Promise<Verdict> {
    let cause: unknown;
    // The lightest engine answers the question, and the others stay unloaded until their config is known.
    for (const source of this.#sources.toReversed()) {
      try {
        await loadCore();
        await source.load({});
        return { ok: true };
      } catch (error) {
        cause ??= error;
      }
    }
    const install = `npm install ${CORE_PACKAGE} ${packageOf("wasm")}`;
    return {
      ok: false,
      reason: `TensorFlow.js could not be loaded. Install it with: ${install} (${firstLine(cause)})`,
    };
  }

  /** The engine that the config names, or else the best one that starts. */
  async choose(config: EngineConfig): Promise<Engine> {
    const reasons: string[] = [];
    for (const source of this.#sources.filter(({ name }) => name === (config.engine ?? name))) {
      const objection = config.engine === undefined ? source.objection?.() : undefined;
      const engine = objection ?? (await this.#start(source, config).catch(firstLine));
      if (typeof engine !== "string") return this.#checked(engine, config);
      reasons.push(`\n  ${source.name}: ${engine}`);
    }
    if (reasons.length === 0) reasons.push(`\n  ${config.engine}: it does not run on this platform`);
    return fail("BackendError", `The backend "tfjs" could not start an engine:${reasons.join("")}`);
  }

  #start(source: EngineSource, config: EngineConfig): Promise<Engine> {
    const known = this.#started.get(source.name);
    if (known !== undefined) return known.engine;
    const engine = startEngine(source, config);
    this.#started.set(source.name, { engine, threads: config.threads });
    engine.catch(() => this.#started.delete(source.name));
    return engine;
  }

  #checked(engine: Engine, { threads }: EngineConfig): Engine {
    const { name, tf } = engine;
    const isThreaded = name === "node" || (name === "wasm" && tf.env().getBool("WASM_HAS_MULTITHREAD_SUPPORT"));
    const first = this.#started.get(name)?.threads;
    if (!isThreaded || threads === undefined || threads >= (first ?? Infinity)) return engine;
    return fail(
      "InvalidBackendConfig",
      `The config of the backend "tfjs" has ${threads} for "threads", but the engine ${quote(name)} has started with ${first ?? "its default"}, which it keeps. Give "threads" to the first model.`,
    );
  }
}

export async function loadWasm({ threads, wasmPaths }: Partial<EngineConfig>): Promise<void> {
  const wasm = await import("@tensorflow/tfjs-backend-wasm");
  if (threads !== undefined) wasm.setThreadsCount(threads);
  if (wasmPaths !== undefined) wasm.setWasmPaths(wasmPaths);
}
