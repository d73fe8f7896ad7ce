import type { Env, InferenceSession, InferenceSessionFactory, TensorConstructor } from "onnxruntime-common";
import type { Boundary } from "./boundary/index.ts";
import type { Queue } from "./queue.ts";
import type { EngineModel } from "./serialize.ts";

/** The part of onnxruntime's API that its packages have in common. */
export interface EngineModule {
  readonly InferenceSession: InferenceSessionFactory;
  readonly Tensor: TensorConstructor;
  readonly env: Env;
}

/** One build of onnxruntime, as a backend has set it up for one model. */
export interface Engine {
  /** The backend's name, for messages. */
  readonly backend: string;
  readonly module: EngineModule;
  readonly options: InferenceSession.SessionOptions;
  /** Orders the creation, the runs and the release of sessions. The web engine needs one queue for all of them. */
  readonly queue: Queue;
  /** Whether the engine can read weights from files by itself. */
  readonly readsFiles: boolean;
  /** Lets the engine round a float input to int8, where it meets dequantized weights in a product. */
  readonly mayRoundToInt8?: boolean;
  /** The most memory that the engine can address, where that is bounded. */
  readonly memoryBytes?: number;
  /** Makes the session, for a backend whose options depend on the graph as the engine gets it. */
  createSession?(model: EngineModel, boundary: Boundary): Promise<InferenceSession>;
}

/** The engine with more of its `session.*` settings. Those that it has already stay. */
export function withSessionEntries(engine: Engine, entries: Readonly<Record<string, string>>): Engine {
  const { extra } = engine.options;
  const session = { ...entries, ...(extra?.session as object) };
  return { ...engine, options: { ...engine.options, extra: { ...extra, session } } };
}
