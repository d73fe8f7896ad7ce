import type { Tensor, Value } from "@sardonyx/core";
import {
  classLabels,
  describeNode,
  elementCount,
  fail,
  formatDims,
  type Graph,
  type GraphValue,
  type Node,
  range,
} from "@sardonyx/core/kit";

// Classifiers end in labels that are strings, or in maps from label to score. Kernels hold neither, so the program
// gives the indices or the scores, and the host dresses them.

/** Makes an output from what the program gives for `source`. */
interface Dressing {
  readonly source: GraphValue;
  /** The count of elements tells one open dim, and no more. */
  readonly needsFixedDims?: boolean;
  dress(given: Tensor): Value;
}

function zipMapDressing(node: Node): Dressing | undefined {
  const {
    inputs: [source],
    attributes,
  } = node;
  const labels = Array.from<string | bigint>(classLabels(attributes).read().data as BigInt64Array);
  const dress = ({ dims, data }: Tensor): Value => {
    if (dims.at(-1) !== labels.length)
      fail(
        "DimensionMismatch",
        `${describeNode(node)}: it has ${labels.length} labels for scores of ${formatDims(dims)}.`,
      );
    return range(data.length / labels.length).map(
      (row) => new Map(labels.map((label, i) => [label, data[row * labels.length + i]])),
    );
  };
  return source && { source, dress };
}

function labelDressing(node: Node, output: GraphValue): Dressing | undefined {
  const [table, source] = node.inputs;
  if (table?.constant === undefined || source === undefined) return undefined;
  if (table.constant.elementCount !== table.constant.dims.at(node.attributes.int("axis"))) return undefined;
  const labels = table.constant.tensor.data as string[];
  const where = describeNode(node);
  const labelAt = (index: number | bigint): string =>
    labels.at(Number(index)) ??
    fail("IndexOutOfRange", `${where}: the index ${index} is outside an axis of size ${labels.length}.`);
  const known = output.dims ?? [null, null];
  const counted = known.filter((dim) => typeof dim === "number");
  const dimsFor = (count: number): number[] =>
    known.map((dim) => (typeof dim === "number" ? dim : count / elementCount(counted) || 0));
  const dress = ({ data }: Tensor): Value => ({
    dtype: "string",
    dims: dimsFor(data.length),
    data: Array.from(data as Int32Array, labelAt),
  });
  return { source, dress, needsFixedDims: known.length > counted.length + 1 };
}

export function dressingOf(output: GraphValue): Dressing | undefined {
  let node = output.producer;
  const isStrings = output.dtype === "string";
  if (!isStrings && output.type.kind !== "sequence") return undefined;
  while (node?.is("Identity") || (isStrings && node?.is("Reshape", "Flatten", "Squeeze", "Unsqueeze")))
    node = node.inputs[0]?.producer;
  if (node?.op === "ZipMap" && node.domain === "ai.onnx.ml") return zipMapDressing(node);
  return isStrings && node?.is("Gather") ? labelDressing(node, output) : undefined;
}

export type DressAll = (given: readonly Value[]) => readonly Value[];

/** The graph that the program computes, and how to make the outputs from its own, if they differ. Outputs past `count` stay last. */
export function splitHostOutputs(
  graph: Graph,
  count: number = graph.outputs.length,
): { graph: Graph; dressAll?: DressAll } {
  const dressings = graph.outputs.slice(0, count).map(dressingOf);
  if (dressings.some((each) => each?.needsFixedDims))
    fail("UnsupportedOperator", "The compiler needs the dims of its labels before a run.");
  if (dressings.every((each) => each === undefined)) return { graph };
  const sources = dressings.map((each, i) => each?.source ?? graph.outputs[i]);
  const outputs = [...new Set(sources)];
  const makers = sources.map((source, i) => ({ at: outputs.indexOf(source), dress: dressings[i]?.dress }));
  return {
    graph: graph.with({ outputs: [...outputs, ...graph.outputs.slice(count)] }).pruned(),
    dressAll: (given) => makers.map(({ at, dress }) => (dress ? dress(given[at] as Tensor) : given[at])),
  };
}
