import type { Tensor, Value } from "@sardonyx/core";
import { classLabels, describeNode, fail, type Graph, type GraphValue, type Node, range } from "@sardonyx/core/kit";

// Classifiers end in labels that are strings, or in maps from label to score. Kernels hold neither, so the program
// gives the indices or the scores, and the host dresses them.

/** Makes an output from what the program gives for `source`. */
interface Dressing {
  readonly source: GraphValue;
  dress(given: Tensor): Value;
}

function zipMapDressing({ inputs: [source], attributes }: Node): Dressing | undefined {
  const labels = Array.from<string | bigint>(classLabels(attributes).read().data as BigInt64Array);
  const dress = ({ data }: Tensor): Value =>
    range(data.length / labels.length).map(
      (row) => new Map(labels.map((label, i) => [label, data[row * labels.length + i]])),
    );
  return source && { source, dress };
}

function labelDressing(node: Node, dims: readonly number[]): Dressing | undefined {
  const [table, source] = node.inputs;
  if (table?.constant === undefined || source === undefined) return undefined;
  if (table.constant.elementCount !== table.constant.dims.at(node.attributes.int("axis"))) return undefined;
  const labels = table.constant.tensor.data as string[];
  const where = describeNode(node);
  const labelAt = (index: number | bigint): string =>
    labels.at(Number(index)) ??
    fail("IndexOutOfRange", `${where}: the index ${index} is outside an axis of size ${labels.length}.`);
  return { source, dress: ({ data }) => ({ dtype: "string", dims, data: Array.from(data as Int32Array, labelAt) }) };
}

export function dressingOf(output: GraphValue): Dressing | undefined {
  let node = output.producer;
  const isStrings = output.dtype === "string";
  if (!isStrings && output.type.kind !== "sequence") return undefined;
  while (node?.is("Identity") || (isStrings && node?.is("Reshape", "Flatten", "Squeeze", "Unsqueeze")))
    node = node.inputs[0]?.producer;
  if (node?.op === "ZipMap" && node.domain === "ai.onnx.ml") return zipMapDressing(node);
  return isStrings && node?.is("Gather") ? labelDressing(node, output.dims as number[]) : undefined;
}

export type DressAll = (given: readonly Value[]) => readonly Value[];

/** The graph that the program computes, and how to make the outputs from its own, if they differ. */
export function splitHostOutputs(graph: Graph): { graph: Graph; dressAll?: DressAll } {
  const dressings = graph.outputs.map(dressingOf);
  if (dressings.every((each) => each === undefined)) return { graph };
  const sources = graph.outputs.map((output, i) => dressings[i]?.source ?? output);
  const outputs = [...new Set(sources)];
  const makers = sources.map((source, i) => ({ at: outputs.indexOf(source), dress: dressings[i]?.dress }));
  return {
    graph: graph.with({ outputs }).pruned(),
    dressAll: (given) => makers.map(({ at, dress }) => (dress ? dress(given[at] as Tensor) : given[at])),
  };
}
