import type { DataSet } from "@sardonyx/conformance";
import type { ModelData } from "@sardonyx/core";
import { asStored, asValues, type Graph, type Tensor, type Value } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";
import type * as Ort from "onnxruntime-common";
import { loadWithThreads } from "../load.ts";
import type { Engine } from "../platform.ts";

/** One case, as every contender gets it. */
export interface Workload {
  readonly data: ModelData;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly inputs: DataSet["inputs"];
  readonly threads: number;
  /** The inputs that our backends take as constants. An engine has no such thing, and is fed them. */
  readonly pins: readonly string[];
}

export interface Contender {
  /** What is timed: hand over the inputs, and wait for the outputs. */
  run(): Promise<unknown>;
  /** The outputs of one more run. */
  answer(): Promise<Record<string, Value>>;
  dispose(): unknown;
}

export function tensorInputs(inputs: DataSet["inputs"]): (Tensor & { name: string })[] {
  return Object.entries(inputs).map(([name, value]) => {
    if (!isTensor(value)) throw new Error(`The input ${name} is not a tensor.`);
    return { name, ...asStored(value) };
  });
}

export async function backendContender(
  backend: string,
  workload: Workload,
  instructionSet?: string,
): Promise<Contender> {
  const { data, threads, pins } = workload;
  const tensors = tensorInputs(workload.inputs);
  const inputs = tensors.map(({ name, ...tensor }) => ({
    name,
    dims: tensor.dims,
    ...(pins.includes(name) && { value: tensor }),
  }));
  const model = await loadWithThreads(data, { backend, inputs }, threads, instructionSet ? { instructionSet } : {});
  const fed = tensors.filter(({ name }) => model.inputs.some((input) => input.name === name));
  function run(): Promise<void> {
    for (const input of fed) model.writeBuffer(input.name, input.data);
    return model.run();
  }
  return {
    run,
    answer: () => run().then(() => Object.fromEntries(model.outputs.map(({ name }) => [name, model.readValue(name)]))),
    dispose: () => model.dispose(),
  };
}

/** Sizes for the file's named dims, which let an engine fold shape arithmetic. With an If, they crash its optimiser. */
function namedDims(graph: Graph, inputs: Workload["inputs"]): Record<string, number> {
  if (graph.nodes.some(({ op }) => op === "If")) return {};
  const entries = graph.inputs.flatMap(({ name, dims }) =>
    (dims ?? []).flatMap((dim, axis) => (typeof dim === "string" ? [[dim, (inputs[name] as Tensor).dims[axis]]] : [])),
  );
  return Object.fromEntries(entries);
}

function toEngineTensor(engine: Engine, { dtype, data, dims }: Tensor): Ort.Tensor {
  const tensor = new engine.Tensor(dtype as Ort.Tensor.Type, data as Ort.Tensor.DataType, dims);
  // Where there is a Float16Array the constructor makes one, which the native engine then refuses.
  return Object.defineProperty(tensor, "data", { value: data });
}

function fromEngineTensor({ type, dims, data }: Ort.Tensor): Tensor {
  const isBits = type !== "float16" || data instanceof Uint16Array;
  return asValues({ dtype: type, dims, data: isBits ? data : Float32Array.from(data as Float32Array) } as Tensor);
}

/** An engine through its own API, at its fastest settings. It cannot return maps or sequences, so is not asked to. */
export async function engineContender(engine: Engine, workload: Workload, provider?: string): Promise<Contender> {
  const { data, files, inputs, threads } = workload;
  const sideFiles = [...files].filter(([path]) => path !== "model.onnx" && !path.startsWith("test_data_set_"));
  engine.env.wasm.numThreads = threads;
  const session = await engine.InferenceSession.create(files.get("model.onnx") as Uint8Array, {
    graphOptimizationLevel: "all",
    enableCpuMemArena: true,
    enableMemPattern: true,
    intraOpNumThreads: threads,
    freeDimensionOverrides: namedDims(data.graph, inputs),
    externalData: sideFiles.map(([path, bytes]) => ({ path, data: bytes })),
    logSeverityLevel: 3,
    ...(provider && { executionProviders: [provider] }),
  });
  const feeds = Object.fromEntries(
    tensorInputs(workload.inputs).map((input) => [input.name, toEngineTensor(engine, input)]),
  );
  const fetches = data.graph.outputs.filter(({ type }) => type.kind === "tensor").map(({ name }) => name);
  const run = (): Promise<Ort.InferenceSession.ReturnType> => session.run(feeds, fetches);
  return {
    run,
    answer: () =>
      run().then((outputs) => Object.fromEntries(fetches.map((name) => [name, fromEngineTensor(outputs[name])]))),
    dispose: () => session.release(),
  };
}
