import type { GraphValue } from "@sardonyx/core/kit";
import {
  isFixed,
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
import { axisOrder, broadcast, footprint, permute, reshape, slice, type View } from "../program/view.ts";
import type { Size, Sizes } from "../sizes/size.ts";
import { areFixed, isVariable, minus, plus, smaller, sumOf, times } from "../sizes/size.ts";
import { pad } from "./arrange.ts";
import { stretch } from "./broadcasting.ts";
import { takeTabulated } from "./indexing.ts";
import { dtypeOf, type Layout, type Translations } from "./layout.ts";
import type { SizeRules } from "./open/sizer.ts";

function sliceOf(layout: Layout, { inputs }: Node): View {
  const [starts, ends, steps] = [1, 2, 4].map((index) => layout.sizesOf(inputs[index]));
  const axes = layout.numbersOf(inputs[3]);
  return starts.reduce<View>((view, first, i) => {
    const axis = resolveAxis(axes[i] ?? i, view.dims.length);
    const bounds = [view.dims[axis], first, ends[i], steps[i] ?? 1] as const;
    const { start, length, step } = areFixed(bounds)
      ? sliceRange(...(bounds as [number, number, number, number]))
      : layout.open.rules.sliceRange(layout, ...bounds);
    return slice(view, axis, start, length, step);
  }, layout.view(inputs[0]));
}

function concat(layout: Layout, node: Node): View {
  const { inputs, outputs, attributes } = node;
  const all = inputs.map((input) => layout.view(input));
  const known = outputs[0].dims;
  const rank = known?.length ?? Math.max(...all.map(({ dims }) => dims.length));
  const axis = resolveAxis(attributes.int("axis"), rank);
  const given = all.filter(({ dims }) => dims.length === rank && dims[axis] !== 0);
  if (given.length === 0) return all[all.length - 1];
  const across = layout.sizer === undefined ? given[0].dims : layout.open.rules.concatenatedAcross(layout, given, axis);
  const parts = given.map((part) => ({ ...part, dims: across.with(axis, part.dims[axis]) }));
  const dims = across.with(axis, sumOf(parts.map((part) => part.dims[axis])));
  // A part that a step computes can be computed in place, if the whole lies in its order.
  const weight = (part: View): number => footprint(part) * (part.region.role === "scratch" ? 4 : 1);
  const [leader] = parts.toSorted((a, b) => weight(b) - weight(a));
  const cache = layout.sizer?.extendCache(node, dims);
  const output = cache ?? layout.allocate(dtypeOf(outputs[0]), dims, axisOrder(leader));
  let start: Size = 0;
  for (const [i, part] of parts.entries()) {
    if (i > 0 || cache === undefined) layout.write(slice(output, axis, start, part.dims[axis]), load(part));
    start = plus(start, part.dims[axis]);
  }
  return output;
}

function padOf(layout: Layout, node: Node): View {
  const [x, pads, fill, axes] = node.inputs;
  const input = layout.view(x);
  const listed = layout.sizesOf(pads);
  const places = padsByAxis(range(listed.length, 1), layout.numbersOf(axes), input.dims.length);
  const margins = places.map(([before, after]) => [listed[before - 1] ?? 0, listed[after - 1] ?? 0] as const);
  const padded = margins.map((both, axis) => sumOf([input.dims[axis], ...both]));
  for (const size of padded) layout.require(size, ["its output would have the dims ", padded, "."]);
  const mode = node.attributes.string("mode") as PadMode;
  if (mode === "constant") {
    layout.assume(...margins.flat().filter(isVariable));
    return pad(layout, input, margins, (dims) =>
      fill === undefined || fill.dims?.includes(0)
        ? literal(input.region.dtype, 0)
        : layout.term(fill, dims, layout.scalar),
    );
  }
  const sourcesOf = (size: number, before: number, after: number): number[] =>
    range(before + size + after).map((index) => padSourceIndex(mode, size, before, after, index));
  return margins.reduce((view, [before, after], axis) => {
    if (before === 0 && after === 0) return view;
    const kept = sumOf([view.dims[axis], smaller(before, 0), smaller(after, 0)]);
    layout.require(times(minus(kept, 1), padded[axis]), [`the mode ${mode} has nothing to repeat on axis ${axis}.`]);
    return takeTabulated(layout, view, axis, padded[axis], [view.dims[axis], before, after], sourcesOf);
  }, input);
}

/** The dims that inference found, where they and the input's are fixed. Otherwise those that `rule` finds. */
function dimsFor(layout: Layout, { inputs, outputs: [{ dims }] }: Node, rule: (rules: SizeRules) => Sizes): Sizes {
  const isSettled = (input: GraphValue | undefined): boolean =>
    input?.constant !== undefined || (input === inputs[0] && inputs.length > 1 && areFixed(layout.view(input).dims));
  return isFixed(dims) && (layout.sizer === undefined || inputs.every(isSettled)) ? dims : rule(layout.open.rules);
}

export const movement: Translations = {
  Identity: (layout, { inputs }) => layout.view(inputs[0]),
  Reshape(layout, node) {
    const dims = dimsFor(layout, node, (rules) => rules.reshaped(layout, node));
    const { producer, constant } = node.inputs[0] as GraphValue;
    // It may undo a Reshape that took a copy. With open dims, the optimiser cannot always merge the two.
    const undone = !constant && producer?.is("Reshape") && reshape(layout.view(producer.inputs[0]), dims);
    return undone || layout.reshape(layout.view(node.inputs[0]), dims);
  },
  Expand(layout, node) {
    const input = layout.view(node.inputs[0]);
    const dims = dimsFor(layout, node, (rules) => rules.filled(layout, node, node.inputs[1], input.dims));
    return stretch(layout, input, dims);
  },
  Transpose(layout, node) {
    const input = layout.view(node.inputs[0]);
    return permute(input, permutationOf(node, input.dims.length));
  },
  Slice: sliceOf,
  Concat: concat,
  Pad: padOf,
  Shape(layout, { inputs, attributes }) {
    const dims = layout.view(inputs[0]).dims.slice(attributes.int("start", 0), attributes.int("end", Infinity));
    return areFixed(dims) ? layout.table("int64", [dims.length], dims) : layout.open.list(dims);
  },
  ConstantOfShape(layout, node) {
    const fill = node.attributes.optional("value", "tensor");
    const dims = dimsFor(layout, node, (rules) => rules.filled(layout, node, node.inputs[0], []));
    return broadcast(permute(fill ? layout.constant(fill) : layout.table("float32", [], [0]), []), dims);
  },
  Range(layout, node) {
    const [start, , delta] = node.inputs;
    const dims = dimsFor(layout, node, (rules) => [rules.rangeLength(layout, node)]);
    const steps = apply("Mul", cast(layout.positions(dims, 0), dtypeOf(node.outputs[0])), layout.term(delta, dims));
    return layout.compute(dims, apply("Add", layout.term(start, dims), steps));
  },
};
