import type { CompileContext, Executable } from "../backends/backend.ts";
import { isHeld } from "../backends/open.ts";
import { checkBackendName, configureBackend } from "../backends/registry.ts";
import { compileGraph } from "../compile/compile.ts";
import { prepareGraph } from "../compile/prepare.ts";
import { fail, type Limits, quote } from "../errors/index.ts";
import type { ModelData } from "../files/model-data.ts";
import type { Graph } from "../graph/index.ts";
import { checkTensorSize } from "../ops/index.ts";
import { makePorts, type Outline, outlineOf, type Ports, type SlotSpec } from "../tables/ports.ts";
import { checkTable } from "../tables/profile-table.ts";
import { elementCount, formatType, isTensor, toStored, type Value } from "../tensor/index.ts";
import { copyValue, fitsDims, toValue } from "../tensor/values/convert.ts";
import { type LoadModelOptions, tableFromShorthand } from "./load-model.ts";
import { Runner } from "./runner.ts";
import { describeResult } from "./slot.ts";

export interface BareOptions extends Pick<LoadModelOptions, "backend" | "config" | "dims" | "worker"> {
  /** For each input that the caller expects to feed an output back to, the name of that output. */
  readonly fedBack: ReadonlyMap<string, string>;
}

function checkResult({ name, type }: SlotSpec, result: Value | undefined): Value {
  const fits =
    type.kind !== "tensor" ||
    (isTensor(result) &&
      (type.dtype ?? result.dtype) === result.dtype &&
      fitsDims(result.dims, type.dims) &&
      (isHeld(result) || result.data.length === elementCount(result.dims)));
  if (result !== undefined && fits) return result;
  const expected = formatType(type);
  return fail(
    "BackendError",
    `The backend gave ${describeResult(result)} for the output ${quote(name)}, expected ${expected}.`,
  );
}

/**
 * A compiled graph without buffers or state, for a caller that has tensors of its own. Inputs are read where they
 * lie. An output that is fed back may be a HeldTensor, which the caller must release, and may give to that input once.
 */
export class BareModel {
  /** Without those that the outputs do not need. */
  readonly inputs: readonly SlotSpec[];
  readonly outputs: readonly SlotSpec[];
  readonly #runner: Runner;
  readonly #limits: Limits;
  readonly #labels: readonly string[];

  constructor({ inputs, outputs, listedOutputs }: Ports, runner: Runner, limits: Limits) {
    this.inputs = inputs;
    this.outputs = outputs.slice(0, listedOutputs);
    this.#runner = runner;
    this.#limits = limits;
    this.#labels = inputs.map(({ name }) => `The input ${quote(name)}`);
  }

  /** Checks a feed for the input at this position. */
  convert(position: number, given: unknown): Value {
    const { name, type } = this.inputs[position];
    const value = toValue(given, type, this.#labels[position]);
    if (isTensor(value)) checkTensorSize(this.#limits, value.dtype, value.dims, `the input ${quote(name)}`);
    return value;
  }

  /** Gives outputs that are the caller's to keep, with narrow floats as bit patterns. Runs must not overlap. */
  async run(inputs: readonly Value[]): Promise<Value[]> {
    const runner = this.#runner;
    let outputs: Value[] = [];
    const keep = (results: readonly Value[]): void => {
      outputs = this.outputs.map((spec, i) => {
        const result = checkResult(spec, results[i]);
        if (isHeld(result)) return result;
        return runner.executable.freshOutputs ? toStored(result) : copyValue(toStored(result));
      });
    };
    if (runner.canRunSync(inputs)) keep(runner.runSync(inputs));
    else await runner.run(inputs, undefined, keep);
    return outputs;
  }

  dispose(): Promise<void> {
    return this.#runner.release();
  }
}

async function buildHere(
  graph: Graph,
  backend: string,
  config: unknown,
  context: CompileContext,
): Promise<{ executable: Executable; outline: Outline }> {
  const configured = await configureBackend(backend, config);
  const prepared = await prepareGraph(graph, context);
  return { executable: await compileGraph(prepared, configured, context), outline: outlineOf(prepared) };
}

export async function loadBareModel(data: ModelData, options: BareOptions): Promise<BareModel> {
  const { config, dims, worker, fedBack } = options;
  const backend = checkBackendName(options.backend ?? "auto");
  const { plan, limits } = checkTable(tableFromShorthand(data, { dims }));
  const context: CompileContext = {
    limits,
    signal: undefined,
    resources: {},
    isOneOfManyShapes: false,
    owner: {},
    feedback: fedBack,
    heldState: fedBack,
  };
  const { executable, outline } = worker
    ? await (await import("../workers/index.ts")).buildInWorker(plan.graph, backend, config, context, worker)
    : await buildHere(plan.graph, backend, config, context);
  return new BareModel(makePorts(plan, outline), new Runner(executable, backend), limits);
}
