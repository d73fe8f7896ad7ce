import type { GraphValue, Node } from "../../graph/index.ts";
import { range } from "../../ops/index.ts";
import { type Dims, isFixed } from "../../tensor/index.ts";
import { fromStart, listOf, numbersOf, operand, producerOf, remake, soleProducerOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

const RESHAPING = ["Reshape", "Flatten", "Squeeze", "Unsqueeze"];

/** A constant second input with which Reshape turns `from` into `to`, if there is one. */
function shapeBetween(from: Dims | null, to: Dims | null): readonly number[] | undefined {
  if (to === null || to.includes(0)) return undefined;
  if (to.filter((dim) => typeof dim !== "number").length <= 1) {
    return to.map((dim) => (typeof dim === "number" ? dim : -1));
  }
  // A -1 beside a copied dim would be ambiguous whenever that dim is 0.
  const shape = to.map((dim, axis) => (typeof dim === "string" && dim === from?.[axis] ? 0 : dim));
  return isFixed(shape) ? shape : undefined;
}

/** Whether a Reshape's result is the same for any dims of its data, as it is unless a 0 copies one. */
function ignoresDims(node: Node): boolean {
  return (
    node.op === "Reshape" && (node.attributes.flag("allowzero") || numbersOf(node.inputs[1])?.includes(0) === false)
  );
}

/** Two of Reshape, Flatten, Squeeze and Unsqueeze in a row are one Reshape. */
export const mergeReshapes: Rewrite = {
  name: "merge-reshapes",
  roots: RESHAPING,
  apply(node, draft) {
    const inner = producerOf(node, node.inputs[0], ...RESHAPING);
    if (inner === undefined || node.opset < 5) return undefined;
    const source = operand(inner);
    const shape = shapeBetween(source.dims, node.outputs[0].dims);
    // Without the source's dims, a -1 would lose the name of the dim that it stands for.
    if (shape !== undefined && (source.dims !== null || !shape.includes(-1))) {
      return draft.op("Reshape", [source, draft.ints(shape)]);
    }
    return ignoresDims(node) ? remake(draft, node, node.inputs.with(0, source)).outputs : undefined;
  },
};

/** A shape that is computed at run time gives way to a constant one, where 0 or -1 can stand for its open dims. */
export const fixReshape: Rewrite = {
  name: "fix-reshape",
  roots: ["Reshape"],
  apply(node, draft) {
    const computed: GraphValue | undefined = node.inputs[1];
    if (computed?.elements === undefined || computed.constant !== undefined) return undefined;
    // A dim that the data does not explain may disagree with it, which the run must still report.
    const { dims } = operand(node);
    if (computed.elements.some((dim) => typeof dim !== "number" && (dim === null || !dims?.includes(dim))))
      return undefined;
    const shape = shapeBetween(dims, node.outputs[0].dims);
    return shape && draft.op("Reshape", [operand(node), draft.ints(shape)]);
  },
};

const REDUCTIONS = "Sum Mean Max Min Prod L1 L2 LogSum LogSumExp SumSquare".split(" ").map((kind) => `Reduce${kind}`);

/** An Unsqueeze that puts back the axes that a reduction dropped. */
export const keepReducedAxes: Rewrite = {
  name: "keep-reduced-axes",
  roots: ["Unsqueeze"],
  apply(node, draft, site) {
    const reduction = soleProducerOf(node, node.inputs[0], site, ...REDUCTIONS);
    const rank = node.outputs[0].dims?.length;
    if (reduction === undefined || rank === undefined || reduction.attributes.flag("keepdims")) return undefined;
    const [dropped, added] = [reduction, node].map((each) => listOf(each, "axes", 1)?.map((a) => fromStart(a, rank)));
    const areSame = range(rank).every((axis) => dropped?.includes(axis) === added?.includes(axis));
    if (!areSame || !added?.length || operand(reduction).dims?.length !== rank) return undefined;
    return remake(draft, reduction, reduction.inputs, { keepdims: 1 }).outputs;
  },
};
