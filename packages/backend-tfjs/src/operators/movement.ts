import type { Node } from "@sardonyx/core";
import {
  type PadMode,
  padSourceIndex,
  padsByAxis,
  permutationOf,
  range,
  resolveAxis,
  sliceRange,
  toNumbers,
} from "@sardonyx/core/kit";
import { typeFor } from "../engine/transfer.ts";
import { concat, expand, padAxis, take } from "../layout/arrange.ts";
import { reshape } from "../layout/order.ts";
import { permute, type View, viewOf } from "../layout/view.ts";
import { axisOf, knownNumbers, outputDims, outputDType, type Translations } from "./translation.ts";

function slice([x]: readonly View[], node: Node): View {
  const [starts, ends, axes, steps] = range(4, 1).map((index) => knownNumbers(node, index));
  return starts.reduce((view, first, i) => {
    const axis = resolveAxis(axes[i] ?? i, x.dims.length);
    const { start, step, length } = sliceRange(x.dims[axis], first, ends[i], steps[i] ?? 1);
    return take(
      view,
      axis,
      range(length).map((index) => start + index * step),
    );
  }, x);
}

function pad([x, , fill]: readonly View[], node: Node): View {
  const mode = node.attributes.string("mode") as PadMode;
  const isZero =
    fill === undefined ||
    (node.inputs[2]?.constant !== undefined && !toNumbers(node.inputs[2].constant.tensor).some((value) => value !== 0));
  const margins = padsByAxis(knownNumbers(node, 1), knownNumbers(node, 3), x.dims.length);
  return margins.reduce((view, [before, after], axis) => {
    if (mode === "constant") return padAxis(view, axis, before, after, isZero ? 0 : fill);
    const size = x.dims[axis];
    return take(
      view,
      axis,
      range(before + size + after).map((index) => padSourceIndex(mode, size, before, after, index)),
    );
  }, x);
}

export const movement: Translations = {
  Concat: (inputs, node) => concat(inputs, axisOf(node, inputs[0])),
  // Left only when its result was too large to fold.
  ConstantOfShape(_, node, { trace }) {
    const [value, type] = [node.attributes.optional("value", "tensor"), typeFor(outputDType(node)) ?? "float32"];
    const slot = value ? trace.weight("value", value, type) : trace.table(type, [], [0]);
    return expand(reshape(viewOf(trace, slot), []), outputDims(node));
  },
  Expand: ([x], node) => expand(x, outputDims(node)),
  Identity: ([x]) => x,
  Pad: pad,
  Reshape: ([x], node) => reshape(x, outputDims(node)),
  Slice: slice,
  Transpose: ([x], node) => permute(x, permutationOf(node, x.dims.length)),
};
