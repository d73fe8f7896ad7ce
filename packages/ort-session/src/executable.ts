import {
  type CompileContext,
  type Executable,
  fail,
  type Graph,
  quote,
  type RunContext,
  type Tensor,
  throwIfAborted,
  type Value,
  widenFloats,
} from "@sardonyx/core/kit";
import type { Tensor as EngineTensor, InferenceSession } from "onnxruntime-common";
import type { Engine } from "./engine.ts";
import { engineError, faultBehind } from "./errors.ts";
import { type OpenSession, openSession } from "./session.ts";
import { fromEngineTensor, toEngineTensor } from "./tensors.ts";

/** Runs a session on values in JavaScript's memory. The engine allocates the outputs: the web one ignores any given. */
export class SessionExecutable implements Executable {
  readonly freshOutputs: boolean = true;
  readonly #engine: Engine;
  readonly #open: OpenSession;
  readonly #runOptions: InferenceSession.RunOptions;
  #released: Promise<void> | undefined;

  constructor(engine: Engine, open: OpenSession) {
    this.#engine = engine;
    this.#open = open;
    this.#runOptions = { logSeverityLevel: engine.options.logSeverityLevel ?? 2 };
  }

  run(inputs: readonly Value[], { signal }: RunContext): Promise<readonly Value[]> {
    if (this.#released !== undefined) {
      fail("ModelDisposed", `The session of the backend ${quote(this.#engine.backend)} has been released.`);
    }
    return this.#engine.queue.add(async () => {
      throwIfAborted(signal, "The run");
      try {
        return this.#unpack(await this.#open.session.run(this.#pack(inputs), this.#runOptions));
      } catch (error) {
        const { faults, boundary } = this.#open;
        throw faultBehind(error, faults) ?? engineError(error, this.#engine.backend, "run", boundary.graph);
      }
    });
  }

  /** Waits its turn, as releasing a session during a run is an error. */
  dispose(): Promise<void> {
    this.#released ??= this.#engine.queue.add(() => this.#open.session.release());
    return this.#released;
  }

  #pack(inputs: readonly Value[]): Record<string, EngineTensor> {
    const { boundary, inputNames } = this.#open;
    const feeds: Record<string, EngineTensor> = {};
    let part = 0;
    for (let i = 0; i < inputs.length; i++) {
      for (const tensor of boundary.inputs[i].pack(inputs[i])) {
        feeds[inputNames[part++]] = toEngineTensor(this.#engine.module, tensor);
      }
    }
    return feeds;
  }

  #unpack(results: Record<string, EngineTensor>): Value[] {
    const { boundary, outputNames } = this.#open;
    let part = 0;
    const next = (): Tensor => fromEngineTensor(results[outputNames[part++]]);
    return boundary.outputs.map((output) => output.unpack(output.parts.map(next)));
  }
}

/** For the CPU engines, which would by themselves round to float16 wherever they have a kernel for it. */
export async function compileOnEngine(engine: Engine, graph: Graph, context: CompileContext): Promise<Executable> {
  const wide = widenFloats(graph, { limits: context.limits, sparingly: true });
  return new SessionExecutable(engine, await openSession(engine, wide, context));
}
