import type { GraphValue, Node } from "@sardonyx/core";
import {
  elementCount,
  type PadMode,
  padSourceIndex,
  padsByAxis,
  permutationOf,
  range,
  resolveAxis,
  resolveIndex,
  sliceRange,
  toNumbers,
} from "@sardonyx/core/kit";
import { dimsOf, knownNumbers, type Planner, type Translations } from "../plan/planner.ts";
import { broadcast, filled, moved, placed, reshaped, type Term, termOf, transposed } from "../plan/term.ts";
import { type Position, weightedSum } from "../source/index-sum.ts";
import { withinRange } from "./reductions.ts";

/** Each element of a Concat reads all of its parts. */
const MOST_PARTS_IN_A_KERNEL = 4;

const first = (planner: Planner, { inputs }: Node): Term => planner.movable(planner.term(inputs[0]));

/** Reads `source` at the index along `axis` that `indices` holds. `split` gives the positions in the two. */
function gathered(
  source: Term,
  indices: Term,
  axis: number,
  dims: readonly number[],
  split: (position: Position) => readonly [inIndices: Position, inSourceWithoutAxis: Position],
): Term {
  const at: Term["at"] = (writer, lanes) => {
    const parts = lanes.map(split);
    const found = indices.at(
      writer,
      parts.map(([position]) => position),
    );
    return source.at(
      writer,
      parts.map(([, position], lane) => position.toSpliced(axis, 0, writer.index(found[lane]))),
    );
  };
  const keepsAxis = source.packedAxis !== axis && dims.length === source.dims.length;
  return termOf([source, indices], {
    dims,
    effort: "formula",
    packedAxis: keepsAxis ? source.packedAxis : undefined,
    at,
  });
}

export function taken(source: Term, axis: number, indices: Term): Term {
  const rank = indices.dims.length;
  return gathered(source, indices, axis, source.dims.toSpliced(axis, 1, ...indices.dims), (position) => [
    position.slice(axis, axis + rank),
    position.toSpliced(axis, rank),
  ]);
}

/** Indices into an axis of this size, with negative ones counted from its end. */
function resolvedIndices(planner: Planner, value: GraphValue | undefined, size: number): Term {
  const known = value?.constant && toNumbers(value.constant.tensor).map((index) => resolveIndex(index, size));
  if (known) return planner.table(dimsOf(value), known);
  const problem = `an index is outside an axis of size ${size}.`;
  const indices = withinRange(planner, planner.term(value), [-size, size - 1], "IndexOutOfRange", problem);
  return planner.map(indices.dims, [indices], ([index]) => `${index} + isLess(${index}, 0) * ${size}`);
}

function slice(planner: Planner, node: Node): Term {
  const x = first(planner, node);
  const [starts, ends, axes, steps] = range(4, 1).map((index) => knownNumbers(node, index));
  const ranges = x.dims.map((length) => ({ start: 0, step: 1, length }));
  for (const [i, start] of starts.entries()) {
    const axis = resolveAxis(axes[i] ?? i, x.dims.length);
    ranges[axis] = sliceRange(x.dims[axis], start, ends[i], steps[i] ?? 1);
  }
  return moved(x, dimsOf(node.outputs[0]), x.packedAxis, (position) =>
    ranges.map(({ start, step, length }, axis) => weightedSum([position[axis]], [length === 1 ? 0 : step], start)),
  );
}

function joined(planner: Planner, terms: readonly Term[], axis: number): Term {
  if (terms.length > MOST_PARTS_IN_A_KERNEL) {
    const groups = range(Math.ceil(terms.length / MOST_PARTS_IN_A_KERNEL)).map((group) =>
      terms.slice(group * MOST_PARTS_IN_A_KERNEL, (group + 1) * MOST_PARTS_IN_A_KERNEL),
    );
    return joined(
      planner,
      groups.map((group) => joined(planner, group, axis)),
      axis,
    );
  }
  const parts = terms.map((term) => planner.readable(term));
  const length = parts.reduce((total, { dims }) => total + dims[axis], 0);
  const [head] = parts;
  let whole = moved(head, head.dims.with(axis, length), head.packedAxis, (position) => position);
  let start = head.dims[axis];
  for (const part of parts.slice(1)) {
    whole = placed(part, part.dims.map(() => 0).with(axis, start), whole);
    start += part.dims[axis];
  }
  return whole;
}

function pad(planner: Planner, node: Node): Term {
  const [x, fill, dims] = [first(planner, node), node.inputs[2], dimsOf(node.outputs[0])];
  const margins = padsByAxis(knownNumbers(node, 1), knownNumbers(node, 3), dims.length);
  const mode = node.attributes.string("mode") as PadMode;
  if (mode === "constant") {
    const around = fill ? broadcast(reshaped(planner.readable(planner.term(fill)), []), dims) : filled(dims, 0);
    const starts = margins.map(([before]) => before);
    return elementCount(x.dims) === 0 ? around : placed(x, starts, around);
  }
  return margins.reduce((term, [before, after], axis) => {
    if (before === 0 && after === 0) return term;
    const indices = range(dims[axis]).map((index) => padSourceIndex(mode, x.dims[axis], before, after, index));
    return taken(planner.movable(term), axis, planner.table([dims[axis]], indices));
  }, x);
}

function gatherOperands(planner: Planner, { inputs, attributes }: Node): [source: Term, indices: Term, axis: number] {
  const source = planner.readable(planner.term(inputs[0]));
  const axis = resolveAxis(attributes.int("axis"), source.dims.length);
  return [source, resolvedIndices(planner, inputs[1], source.dims[axis]), axis];
}

export const movement: Translations = {
  Concat(planner, { inputs, attributes }) {
    const parts = inputs.map((input) => planner.term(input)).filter(({ dims }) => elementCount(dims) > 0);
    return joined(planner, parts, resolveAxis(attributes.int("axis"), parts[0].dims.length));
  },
  // Left only when its result was too large to fold.
  ConstantOfShape(planner, { outputs, attributes }) {
    const value = attributes.optional("value", "tensor");
    return broadcast(reshaped(value ? planner.constant(value, "its value") : filled([], 0), []), dimsOf(outputs[0]));
  },
  Expand: (planner, { inputs, outputs }) => broadcast(planner.readable(planner.term(inputs[0])), dimsOf(outputs[0])),
  Gather(planner, node) {
    const [source, indices, axis] = gatherOperands(planner, node);
    return taken(source, axis, indices);
  },
  GatherElements(planner, node) {
    const [source, indices, axis] = gatherOperands(planner, node);
    return gathered(source, indices, axis, indices.dims, (position) => [position, position.toSpliced(axis, 1)]);
  },
  Identity: (planner, { inputs }) => planner.term(inputs[0]),
  Pad: pad,
  Reshape: (planner, node) => reshaped(first(planner, node), dimsOf(node.outputs[0])),
  Slice: slice,
  Transpose: (planner, node) => transposed(first(planner, node), permutationOf(node, dimsOf(node.inputs[0]).length)),
};
