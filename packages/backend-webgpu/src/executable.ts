import {
  asValues,
  type CompileContext,
  type DType,
  type Executable,
  type Graph,
  type Placement,
  type RunContext,
  type Tensor,
  throwIfAborted,
  type Value,
} from "@sardonyx/core/kit";
import {
  faultBehind,
  fromEngineTensor,
  type OpenSession,
  sessionOptionsOf,
  toEngineTensor,
} from "@sardonyx/ort-session";
import type { Tensor as EngineTensor, InferenceSession } from "onnxruntime-common";
import { runError } from "./errors.ts";
import type { AttachedBuffers, NamedTensors } from "./platform.ts";
import { ResidentState } from "./resident-state.ts";
import { partOffsets, release, type SessionPlan } from "./session.ts";

/** What a model and its forks share. */
export interface Program {
  /** The graph as core gave it. */
  readonly graph: Graph;
  /** The graph as the session was given it, with inputs and outputs in the same positions. */
  readonly restated: Graph;
  readonly open: OpenSession;
  readonly plan: SessionPlan;
  readonly context: CompileContext;
  readonly placement: readonly Placement[];
  readonly attached: AttachedBuffers | undefined;
  users: number;
}

type Tensors = Record<string, EngineTensor>;

export class GpuExecutable implements Executable {
  readonly freshOutputs: boolean = true;
  readonly placement: readonly Placement[];
  readonly #program: Program;
  readonly #state: ResidentState;
  readonly #runOptions: InferenceSession.RunOptions;
  readonly #inputOffsets: readonly number[];
  readonly #outputOffsets: readonly number[];

  constructor(program: Program) {
    const { open } = program;
    program.users++;
    this.placement = program.placement;
    this.#program = program;
    this.#runOptions = { logSeverityLevel: sessionOptionsOf(program.plan.config).logSeverityLevel };
    this.#state = new ResidentState(program.plan, program.context);
    this.#inputOffsets = partOffsets(open.boundary.inputs);
    this.#outputOffsets = partOffsets(open.boundary.outputs);
  }

  run(inputs: readonly Value[], { signal }: RunContext): Promise<readonly Value[]> {
    const { open, plan } = this.#program;
    const { engine, whileAlive } = plan.gpu;
    return engine.queue.add(async () => {
      throwIfAborted(signal, "The run");
      this.#state.releaseAllBut(inputs);
      try {
        return this.#unpack(await whileAlive(() => this.#runSession(inputs)));
      } catch (error) {
        throw faultBehind(error, open.faults) ?? runError(error, open.boundary.graph);
      }
    });
  }

  /** A fork shares the session, and has its own state. */
  fork(): Executable {
    return new GpuExecutable(this.#program);
  }

  async download(name: string): Promise<Value> {
    const { plan, attached } = this.#program;
    return attached === undefined ? null : plan.gpu.whileAlive(() => attached.download(name));
  }

  async dispose(): Promise<void> {
    const program = this.#program;
    const { gpu } = program.plan;
    await gpu.engine.queue.add(async () => this.#state.releaseAllBut([]));
    if (--program.users > 0) return;
    await release(gpu, program.open);
    program.attached?.dispose();
  }

  async #runSession(inputs: readonly Value[]): Promise<Tensors> {
    const { graph, open, attached } = this.#program;
    if (attached === undefined) return open.session.run(this.#pack(inputs), this.#runOptions);
    const names = graph.outputs.map(({ name }, i) => [name, open.outputNames[this.#outputOffsets[i]]]);
    let results: Tensors = {};
    await attached.around(async (given) => {
      const fetches: Record<string, EngineTensor | null> = Object.fromEntries(
        open.outputNames.map((name) => [name, null]),
      );
      for (const [name, engineName] of names) fetches[engineName] = given.get(name) ?? null;
      results = await open.session.run(this.#pack(inputs, given), fetches, this.#runOptions);
      return new Map(names.map(([name, engineName]) => [name, results[engineName]]));
    });
    return results;
  }

  #pack(inputs: readonly Value[], given?: NamedTensors): Tensors {
    const { graph, restated, open, plan } = this.#program;
    const feeds: Tensors = {};
    for (const [i, value] of inputs.entries()) {
      const offset = this.#inputOffsets[i];
      const ready = given?.get(graph.inputs[i].name) ?? this.#state.tensorOf(value);
      if (ready !== undefined) {
        feeds[open.inputNames[offset]] = ready;
        continue;
      }
      const isWidened = graph.inputs[i].dtype !== restated.inputs[i].dtype;
      const parts = open.boundary.inputs[i].pack(
        isWidened ? { ...asValues(value as Tensor), dtype: "float32" } : value,
      );
      for (const [k, part] of parts.entries()) {
        feeds[open.inputNames[offset + k]] = toEngineTensor(plan.gpu.engine.module, part);
      }
    }
    return feeds;
  }

  #unpack(results: Tensors): Value[] {
    const { graph, restated, open, context } = this.#program;
    return graph.outputs.map(({ name, dtype }, i) => {
      if (context.deviceBuffers?.has(name)) return null;
      const adapter = open.boundary.outputs[i];
      const parts = adapter.parts.map((_, k) => results[open.outputNames[this.#outputOffsets[i] + k]]);
      if (parts[0].location === "gpu-buffer") return this.#state.hold(parts[0], dtype as DType);
      const value = adapter.unpack(parts.map(fromEngineTensor));
      const isWidened = dtype === "float16" && restated.outputs[i].dtype === "float32";
      return isWidened ? { ...(value as Tensor), dtype } : value;
    });
  }
}
