import {
  elementCount,
  type Node,
  type PadMode,
  padSourceIndex,
  padsByAxis,
  permutationOf,
  range,
  resolveAxis,
  sliceRange,
} from "@sardonyx/core/kit";
import { apply, cast, literal, load } from "../program/expression.ts";
import { axisOrder, broadcast, footprint, permute, slice, type View } from "../program/view.ts";
import { pad } from "./arrange.ts";
import { takeKnown } from "./indexing.ts";
import { dimsOf, dtypeOf, knownNumbers, type Layout, type Translations } from "./layout.ts";

function sliceOf(layout: Layout, node: Node): View {
  const [starts = [], ends = [], axes = [], steps = []] = range(4, 1).map((index) => knownNumbers(node, index));
  return starts.reduce((view, first, i) => {
    const axis = resolveAxis(axes[i] ?? i, view.dims.length);
    const { start, length, step } = sliceRange(view.dims[axis], first, ends[i], steps[i] ?? 1);
    return slice(view, axis, start, length, step);
  }, layout.view(node.inputs[0]));
}

function concat(layout: Layout, { inputs, outputs: [y], attributes }: Node): View {
  const dims = dimsOf(y);
  const axis = resolveAxis(attributes.int("axis"), dims.length);
  const parts = inputs.map((input) => layout.view(input)).filter((part) => elementCount(part.dims) > 0);
  // A part that a step computes can be computed in place, if the whole lies in its order.
  const rank = (part: View): number => footprint(part) * (part.region.role === "scratch" ? 4 : 1);
  const [leader] = parts.toSorted((a, b) => rank(b) - rank(a));
  const output = layout.allocate(dtypeOf(y), dims, leader && axisOrder(leader));
  let start = 0;
  for (const part of parts) {
    layout.write(slice(output, axis, start, part.dims[axis]), load(part));
    start += part.dims[axis];
  }
  return output;
}

function padOf(layout: Layout, node: Node): View {
  const [x, , fill] = node.inputs;
  const input = layout.view(x);
  const margins = padsByAxis(knownNumbers(node, 1) ?? [], knownNumbers(node, 3) ?? [], input.dims.length);
  const mode = node.attributes.string("mode") as PadMode;
  if (mode === "constant") {
    return pad(layout, input, margins, (dims) =>
      fill === undefined ? literal(input.region.dtype, 0) : layout.term(fill, dims, (view) => permute(view, [])),
    );
  }
  return margins.reduce((view, [before, after], axis) => {
    const size = view.dims[axis];
    return takeKnown(
      layout,
      view,
      axis,
      range(before + size + after).map((index) => padSourceIndex(mode, size, before, after, index)),
    );
  }, input);
}

export const movement: Translations = {
  Identity: (layout, { inputs }) => layout.view(inputs[0]),
  Reshape: (layout, { inputs, outputs }) => layout.reshape(layout.view(inputs[0]), dimsOf(outputs[0])),
  Expand: (layout, { inputs, outputs }) => broadcast(layout.view(inputs[0]), dimsOf(outputs[0])),
  Transpose: (layout, node) => permute(layout.view(node.inputs[0]), permutationOf(node, dimsOf(node.inputs[0]).length)),
  Slice: sliceOf,
  Concat: concat,
  Pad: padOf,
  // These three are left only when their result was too large to fold.
  Shape: (layout, { inputs, outputs, attributes }) =>
    layout.table(
      "int64",
      dimsOf(outputs[0]),
      dimsOf(inputs[0]).slice(attributes.int("start", 0), attributes.int("end", Infinity)),
    ),
  ConstantOfShape(layout, { outputs, attributes }) {
    const fill = attributes.optional("value", "tensor");
    return broadcast(permute(fill ? layout.constant(fill) : layout.table("float32", [], [0]), []), dimsOf(outputs[0]));
  },
  Range(layout, { inputs: [start, , delta], outputs: [y] }) {
    const dims = dimsOf(y);
    const steps = apply("Mul", cast(layout.positions(dims, 0), dtypeOf(y)), layout.term(delta, dims));
    return layout.compute(dims, apply("Add", layout.term(start, dims), steps));
  },
};
