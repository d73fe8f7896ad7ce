import { type Graph, type GraphValue, type Node, qualifiedOp } from "../../graph/index.ts";
import { isPure } from "../../ops/index.ts";
import { elementCount, isFixed, isFloat } from "../../tensor/index.ts";

/** Shapes, axes, pads and scales are all shorter than this. Anything longer is data, and is never pinned. */
export const MOST_PINNED_ELEMENTS = 64;

const SECOND_OPERAND =
  /^(Reshape|Expand|Tile|Squeeze|Unsqueeze|Split(ToSequence)?|Reduce\w+|TopK|Upsample|OneHot|Cum(Sum|Prod)|Trilu|CenterCropPad|AffineGrid|Unpack)$/;
const OTHER_OPERANDS = new Map([
  ["If", [0]],
  ["Loop", [0, 1]],
  ["ConstantOfShape", [0]],
  ["Range", [0, 1, 2]],
  ["Slice", [1, 2, 3, 4]],
  ["Pad", [1, 3]],
  ["Resize", [1, 2, 3]],
  ["Col2Im", [1, 2]],
  ["MaxUnpool", [2]],
  ["Dropout", [2]],
  ["DFT", [1, 2]],
  ["STFT", [1, 3]],
  ["HannWindow", [0]],
  ["HammingWindow", [0]],
  ["BlackmanWindow", [0]],
  ["MelWeightMatrix", [0, 1]],
  ["com.microsoft.GroupQueryAttention", [6]],
]);

/** The operands whose values, and not only their dims, decide a shape, an axis or which nodes run. */
function decidingOperands(node: Node): GraphValue[] {
  const op = qualifiedOp(node);
  const positions = SECOND_OPERAND.test(op) ? [1] : (OTHER_OPERANDS.get(op) ?? []);
  return positions.flatMap((position) => node.inputs[position] ?? []);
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
