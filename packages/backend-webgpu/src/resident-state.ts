import {
  type CompileContext,
  type DeviceTensor,
  Draft,
  type DType,
  Graph,
  inputValue,
  type Tensor,
  tensorType,
  type Value,
} from "@sardonyx/core/kit";
import { fromEngineTensor } from "@sardonyx/ort-session";
import type { Tensor as EngineTensor } from "onnxruntime-common";
import { openWithCpuFallback, release, type SessionPlan } from "./session.ts";

/** The dtypes of which the engine's API makes GPU tensors. */
export const GPU_DTYPES: readonly (DType | null)[] = [
  "float32",
  "float16",
  "int32",
  "uint32",
  "int64",
  "uint8",
  "bool",
];

/** The positions of the outputs that only feed state, and can do so from the GPU. `restated` is what the engine runs. */
export function findResidentOutputs(graph: Graph, restated: Graph, { deviceState }: CompileContext): number[] {
  return graph.outputs.flatMap(({ name }, position) => {
    const { dtype } = restated.outputs[position];
    const takers = restated.inputs.filter((_, i) => deviceState?.get(graph.inputs[i].name) === name);
    const fits = takers.length > 0 && GPU_DTYPES.includes(dtype) && takers.every((input) => input.dtype === dtype);
    return fits ? position : [];
  });
}

/** The native engine aborts the process when asked for a GPU tensor's data, but a session can copy it out. */
async function copyToHost(
  tensor: EngineTensor,
  { gpu, config }: SessionPlan,
  context: CompileContext,
): Promise<Tensor> {
  const input = inputValue("state", tensorType(tensor.type as DType, tensor.dims));
  const graph = new Graph({ inputs: [input], outputs: [new Draft({ opset: 21 }).op("Identity", [input])] });
  const open = await openWithCpuFallback(graph, { gpu, config }, { ...context, signal: undefined });
  try {
    const results = await gpu.engine.queue.add(() => gpu.whileAlive(() => open.session.run({ state: tensor })));
    return fromEngineTensor(results[open.outputNames[0]]);
  } finally {
    await release(gpu, open);
  }
}

/** One model's state on the GPU. Core holds a handle to each tensor, and gives it back as an input of the next run. */
export class ResidentState {
  readonly #plan: SessionPlan;
  readonly #context: CompileContext;
  readonly #tensors = new Map<Value, EngineTensor>();

  constructor(plan: SessionPlan, context: CompileContext) {
    this.#plan = plan;
    this.#context = context;
  }

  /** `dtype` is the model's own, which may be narrower than the tensor's. */
  hold(tensor: EngineTensor, dtype: DType): DeviceTensor {
    const handle: DeviceTensor = {
      dtype,
      dims: tensor.dims,
      data: [],
      download: async () => ({ ...(await copyToHost(tensor, this.#plan, this.#context)), dtype }),
    };
    this.#tensors.set(handle, tensor);
    return handle;
  }

  tensorOf(handle: Value): EngineTensor | undefined {
    return this.#tensors.get(handle);
  }

  /** A handle that core does not give back has been replaced, or came from a run that core discarded. */
  releaseAllBut(kept: readonly Value[]): void {
    for (const [handle, tensor] of this.#tensors) {
      if (kept.includes(handle)) continue;
      tensor.dispose();
      this.#tensors.delete(handle);
    }
  }
}
