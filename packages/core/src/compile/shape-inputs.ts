import type { Graph, GraphValue, Node } from "../graph/index.ts";
import { isPure, traitsOf } from "../ops/index.ts";
import { elementCount, isFixed, isFloat } from "../tensor/index.ts";

/** Shapes, axes, pads and scales are all shorter than this. Anything longer is data, and is never pinned. */
export const MOST_PINNED_ELEMENTS = 64;

function decidingOperands(node: Node): GraphValue[] {
  return traitsOf(node).decidingInputs?.flatMap((position) => node.inputs[position] ?? []) ?? [];
}

function mayBeShort({ type, dtype, dims }: GraphValue): boolean {
  if (type.kind !== "tensor" || dtype === "string") return false;
  if (isFixed(dims)) return elementCount(dims) <= MOST_PINNED_ELEMENTS;
  return dims === null ? !isFloat(dtype) : dims.length === 1;
}

/** The values that are constant once the dims of all inputs, and the values of the short ones, are known. */
function foldableValues(graph: Graph): Set<GraphValue> {
  const foldable = new Set(graph.inputs.filter(mayBeShort));
  const isFoldable = (value: GraphValue): boolean => value.constant !== undefined || foldable.has(value);
  const search = (nodes: readonly Node[]): void => {
    for (const node of nodes) {
      for (const body of node.attributes.subgraphs()) search(body.nodes);
      if (node.is("Shape", "Size") || (node.reads().every(isFoldable) && isPure(node))) {
        for (const output of node.outputs) foldable.add(output);
      }
    }
  };
  search(graph.nodes);
  return foldable;
}

/** The inputs whose values decide a shape, such as Reshape's second. */
export function shapeDecidingInputs(graph: Graph): Set<GraphValue> {
  const operands = graph
    .allNodes()
    .flatMap(decidingOperands)
    .filter(({ constant }) => constant === undefined);
  if (operands.length === 0) return new Set();
  const foldable = foldableValues(graph);
  const deciding = new Set(operands.filter((operand) => foldable.has(operand)));
  for (const { producer, constant } of deciding) {
    if (producer === undefined || constant !== undefined || producer.is("Shape", "Size")) continue;
    for (const value of producer.reads()) deciding.add(value);
  }
  return new Set(graph.inputs.filter((input) => deciding.has(input)));
}

export function hasUnknownDType({ type }: GraphValue): boolean {
  return type.kind === "unknown" || (type.kind === "tensor" && type.dtype === null);
}

/** Whether some shape in the graph waits on what a run is given. */
export function dependsOnInputs(graph: Graph): boolean {
  const isOpen = (input: GraphValue): boolean =>
    hasUnknownDType(input) || (input.type.kind === "tensor" && !isFixed(input.dims));
  return graph.inputs.some(isOpen) || shapeDecidingInputs(graph).size > 0;
}
