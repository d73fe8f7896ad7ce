import type { GraphValue, Node } from "../../graph/index.ts";
import { isPure } from "../../ops/index.ts";
import { isFloat } from "../../tensor/index.ts";
import { fitsWithin, fromStart, listOf, numbersOf, operand, scalarOf, surelySameDims } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

/** A rewrite that replaces a node with its first input whenever `changesNothing`. */
function dropWhen(name: string, roots: string[], changesNothing: (node: Node) => boolean): Rewrite {
  return { name, roots, apply: (node) => (changesNothing(node) ? operand(node) : undefined) };
}

const keepsDims = (node: Node): boolean => surelySameDims(operand(node).dims, node.outputs[0].dims);

/** An output's Identity is left to `nameOutputs`, since the output must keep its name. */
export const dropIdentity: Rewrite = {
  name: "drop-identity",
  roots: ["Identity"],
  apply(node, _, { depth, graph, original }) {
    const isOutputOnly = depth === 0 && !graph.readers.has(original.outputs[0]);
    return isOutputOnly ? undefined : operand(node);
  },
};

export const dropDropout: Rewrite = {
  name: "drop-dropout",
  roots: ["Dropout"],
  apply(node, _, { graph, original }) {
    const mask = original.outputs[1];
    const usesMask = mask !== undefined && (graph.readers.has(mask) || graph.outputs.includes(mask));
    return usesMask || !isPure(node) ? undefined : operand(node);
  },
};

export const dropSameShape: Rewrite = dropWhen("drop-same-shape", ["Reshape", "Flatten", "Squeeze"], keepsDims);

export const dropIdleExpand: Rewrite = dropWhen("drop-idle-expand", ["Expand"], (node) => {
  const shape = operand(node, 1);
  return fitsWithin(numbersOf(shape) ?? shape.elements ?? null, operand(node).dims);
});

export const dropIdleTile: Rewrite = dropWhen(
  "drop-idle-tile",
  ["Tile"],
  (node) => node.opset >= 6 && numbersOf(node.inputs[1])?.every((count) => count === 1) === true,
);

export const dropIdleCast: Rewrite = dropWhen("drop-idle-cast", ["Cast", "CastLike"], (node) => {
  const { dtype } = operand(node);
  // Saturation turns the infinities of an 8-bit float into its largest value.
  return dtype !== null && dtype === node.outputs[0].dtype && dtype !== "float8e5m2";
});

export const dropIdlePad: Rewrite = dropWhen(
  "drop-idle-pad",
  ["Pad"],
  (node) => listOf(node, node.opset < 2 ? "paddings" : "pads", 1)?.every((pad) => pad === 0) === true,
);

export const dropLoneOperand: Rewrite = dropWhen(
  "drop-lone-operand",
  ["Concat", "Sum", "Mean", "Min", "Max"],
  (node) => node.inputs.length === 1,
);

export const dropLoneSplit: Rewrite = dropWhen("drop-lone-split", ["Split"], (node) => {
  return node.outputs.length === 1 && keepsDims(node);
});

export const dropIdleResize: Rewrite = dropWhen("drop-idle-resize", ["Resize"], (node) => {
  if (node.opset < 11 || !keepsDims(node)) return false;
  const mode = node.attributes.string("coordinate_transformation_mode");
  // A scale of 1.2 keeps a size of 3, but moves the samples.
  const scales = node.inputs[2] === undefined ? [] : numbersOf(node.inputs[2]);
  const stretches = node.attributes.string("keep_aspect_ratio_policy", "stretch") === "stretch";
  return !mode.startsWith("tf_") && stretches && scales?.every((scale) => scale === 1) === true;
});

export const dropIdleGather: Rewrite = dropWhen("drop-idle-gather", ["Gather"], (node) => {
  const indices = operand(node, 1);
  if (indices.dims?.length !== 1 || !keepsDims(node)) return false;
  return numbersOf(indices)?.every((index, i) => index === i) === true;
});

export const dropIdleReduction: Rewrite = dropWhen(
  "drop-idle-reduction",
  ["ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd"],
  (node) => {
    const { dims } = operand(node);
    const axes = listOf(node, "axes", 1);
    if (axes?.length === 0) return node.attributes.flag("noop_with_empty_axes");
    if (dims === null || axes === undefined || !node.attributes.flag("keepdims")) return false;
    return axes.every((axis) => dims[fromStart(axis, dims.length)] === 1);
  },
);

const NEUTRAL_ELEMENTS = new Map(Object.entries({ Add: 0, Sub: 0, Or: 0, Xor: 0, Mul: 1, Div: 1, Pow: 1, And: 1 }));
const MOST_COMPARED_ELEMENTS = 4096;

function isFilledWith({ constant }: GraphValue, element: number | undefined): boolean {
  if (constant === undefined || constant.elementCount > MOST_COMPARED_ELEMENTS || !constant.isReadable) return false;
  const { data } = constant.tensor;
  for (let i = 0; i < data.length; i++) if (Number(data[i]) !== element) return false;
  return true;
}

/** `x + 0`, `x * 1` and the like. As in every engine, `-0 + 0` keeps its sign. */
export const dropNeutralOperand: Rewrite = {
  name: "drop-neutral-operand",
  roots: [...NEUTRAL_ELEMENTS.keys()],
  apply(node) {
    if (node.opset < 7) return undefined;
    const [a, b] = [operand(node), operand(node, 1)];
    const isNeutral = (value: GraphValue, other: GraphValue): boolean =>
      fitsWithin(value.dims, other.dims) && isFilledWith(value, NEUTRAL_ELEMENTS.get(node.op));
    if (isNeutral(b, a)) return a;
    return !node.is("Sub", "Div", "Pow") && isNeutral(a, b) ? b : undefined;
  },
};

/** A Where whose condition is all true or all false is one of its operands. */
export const resolveWhere: Rewrite = {
  name: "resolve-where",
  roots: ["Where"],
  apply(node) {
    const [condition, yes, no] = [0, 1, 2].map((index) => operand(node, index));
    const [taken, other] = isFilledWith(condition, 1) ? [yes, no] : isFilledWith(condition, 0) ? [no, yes] : [];
    return taken && other && fitsWithin(condition.dims, taken.dims) && fitsWithin(other.dims, taken.dims)
      ? taken
      : undefined;
  },
};

export const dropIdleClip: Rewrite = dropWhen("drop-idle-clip", ["Clip"], (node) => {
  const isOpen = (index: number, bound: number): boolean => scalarOf(node.inputs[index]) === bound;
  return node.opset >= 11 && isFloat(operand(node).dtype) && isOpen(1, -Infinity) && isOpen(2, Infinity);
});

export const noOpRewrites: readonly Rewrite[] = [
  dropIdentity,
  dropDropout,
  dropSameShape,
  dropIdleExpand,
  dropIdleTile,
  dropIdleCast,
  dropIdlePad,
  dropLoneOperand,
  dropLoneSplit,
  dropIdleResize,
  dropIdleGather,
  dropIdleReduction,
  dropIdleClip,
  dropNeutralOperand,
  resolveWhere,
];
