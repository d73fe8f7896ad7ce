// onnxruntime's JavaScript API does not tell where it put each node. It does refuse a graph that needs the CPU when told
// to, so we ask about one node at a time. No shader is compiled until a run, which keeps each question to milliseconds.
import {
  type CompileContext,
  Draft,
  Graph,
  type GraphValue,
  inputValue,
  type Node,
  qualifiedOp,
  SardonyxError,
  tensorType,
  weightValue,
} from "@sardonyx/core/kit";
import { openOnGpuAlone, release, type SessionPlan } from "./session.ts";

/** Axes, pads and scales are smaller than this. A larger constant would only cost an upload. */
const MOST_KEPT_BYTES = 256;

/** All that the engine's choice of a kernel may depend on. */
function kindOf(node: Node): string {
  const values = [...node.inputs, ...node.outputs].map(
    (value) => value?.name && [value.type.kind, value.dtype, value.dims?.length, value.isWeight],
  );
  const settings = Array.from(node.attributes, ([name, { type, value }]) =>
    type === "int" || type === "string" ? `${name}=${value}` : name,
  );
  return JSON.stringify([qualifiedOp(node), node.opset, values, settings]);
}

function standIn({ constant, type, dims }: GraphValue, name: string): GraphValue {
  if (constant?.isReadable && constant.byteLength <= MOST_KEPT_BYTES) return weightValue(name, constant);
  // What an operator that core does not know gives is most often float32.
  const isUnknown = type.kind === "unknown" || (type.kind === "tensor" && type.dtype === null);
  return inputValue(name, isUnknown ? tensorType("float32", dims) : type);
}

function alone(node: Node): Graph {
  const inputs = node.inputs.map((input, i) => input && standIn(input, `input${i}`));
  const outputNames = node.outputNames.map((name, i) => name && `output${i}`);
  const { outputs } = new Draft({ opset: node.opset }).add({ ...node, inputs, outputNames, controlDependencies: [] });
  return new Graph({
    inputs: inputs.filter((input): input is GraphValue => input?.isWeight === false),
    outputs: outputs.filter(({ name }) => name !== ""),
  });
}

const answers = new Map<string, boolean>();

/** Whether the engine has a GPU kernel for a node that has no subgraphs. */
export async function hasGpuKernel(
  node: Node,
  { gpu, config }: SessionPlan,
  context: CompileContext,
): Promise<boolean> {
  const key = `${gpu.hasFloat16} ${config.layout} ${kindOf(node)}`;
  const answer = answers.get(key);
  if (answer !== undefined) return answer;
  try {
    const open = await openOnGpuAlone(alone(node), { gpu, config }, context);
    if (open !== undefined) await release(gpu, open);
    answers.set(key, open !== undefined);
    return open !== undefined;
  } catch (error) {
    // Building the whole graph reports what is wrong with the node, by its own inputs' names.
    if (error instanceof SardonyxError && error.code !== "Aborted") return false;
    throw error;
  }
}
