import type { GraphValue, Node } from "../../graph/index.ts";
import { type Draft, range, sliceRange } from "../../ops/index.ts";
import { fromStart, listOf, operand, remake, soleProducerOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

type Bounds = readonly [start: number, end: number, step: number];

/** Exporters write "to the end" as the largest int32 or int64. */
const UNBOUNDED = 2 ** 31 - 1;

/** A Slice's bounds on each axis that it does not take whole, when they are constant. */
function cutsOf(node: Node): Map<number, Bounds> | undefined {
  const { dims } = operand(node);
  const [starts, ends] = [listOf(node, "starts", 1), listOf(node, "ends", 2)];
  const [axes, steps] = [listOf(node, "axes", 3, range(starts?.length ?? 0)), listOf(node, "steps", 4)];
  if (dims === null || !starts || !ends || !steps || axes?.length !== starts.length) return undefined;
  const cuts = new Map<number, Bounds>();
  axes.forEach((listed, i) => {
    const axis = fromStart(listed, dims.length);
    const size = typeof dims[axis] === "number" ? dims[axis] : UNBOUNDED;
    const step = steps[i] ?? 1;
    const isWhole = step === 1 && (starts[i] === 0 || starts[i] <= -size) && ends[i] >= size;
    if (!isWhole) cuts.set(axis, [starts[i], ends[i], step]);
  });
  return cuts;
}

export const dropIdleSlice: Rewrite = {
  name: "drop-idle-slice",
  roots: ["Slice"],
  apply: (node) => (cutsOf(node)?.size === 0 ? operand(node) : undefined),
};

/** The bounds that take from an axis of `size` what `first` and then `second` take. */
function composed(size: number, first: Bounds, second: Bounds): Bounds {
  const outer = sliceRange(size, ...first);
  const inner = sliceRange(outer.length, ...second);
  if (inner.length === 0) return [0, 0, 1];
  const start = outer.start + inner.start * outer.step;
  const step = outer.step * inner.step;
  const end = start + (inner.length - 1) * step + Math.sign(step);
  return [start, end < 0 ? -size - 1 : end, step];
}

function addSlice(draft: Draft, data: GraphValue, cuts: ReadonlyMap<number, Bounds>): GraphValue {
  // As a number, the largest int64 has been rounded up to one that int64 cannot hold.
  const exact = (bound: number): number | bigint =>
    Number.isSafeInteger(bound) ? bound : BigInt(Math.sign(bound)) * (2n ** 63n - 1n);
  const [starts, ends, steps] = range(3).map((part) => Array.from(cuts.values(), (bounds) => exact(bounds[part])));
  const axes = [...cuts.keys()];
  if (draft.opset < 10) return draft.op("Slice", [data], { starts, ends, axes });
  return draft.op("Slice", [data, ...[starts, ends, axes, steps].map((list) => draft.ints(list))]);
}

/** Two Slices in a row are one, unless both cut an axis whose size is open. */
export const mergeSlices: Rewrite = {
  name: "merge-slices",
  roots: ["Slice"],
  apply(node, draft, site) {
    const inner = soleProducerOf(node, node.inputs[0], site, "Slice");
    if (inner === undefined || inner.opset > node.opset) return undefined;
    const [cuts, later] = [cutsOf(inner), cutsOf(node)];
    if (cuts === undefined || !later?.size) return undefined;
    for (const [axis, bounds] of later) {
      const [earlier, size] = [cuts.get(axis), operand(inner).dims?.[axis]];
      if (earlier === undefined) cuts.set(axis, bounds);
      else if (typeof size === "number") cuts.set(axis, composed(size, earlier, bounds));
      else return undefined;
    }
    return addSlice(draft, operand(inner), cuts);
  },
};

/** Past this, a long chain of Concats would copy its growing list of inputs at every link. */
const MOST_MERGED_INPUTS = 64;

/** A Concat takes in the Concats along the same axis that only it reads, and leaves out empty parts. */
export const mergeConcats: Rewrite = {
  name: "merge-concats",
  roots: ["Concat"],
  apply(node, draft, site) {
    const axisOf = ({ attributes, outputs: [{ dims }] }: Node): number =>
      fromStart(attributes.int("axis", 1), dims?.length ?? 0);
    const parts = node.reads().flatMap((part) => {
      if (part.dims?.[axisOf(node)] === 0) return [];
      const inner = soleProducerOf(node, part, site, "Concat");
      const merges = inner && axisOf(inner) === axisOf(node) && inner.inputs.length < MOST_MERGED_INPUTS;
      return merges ? inner.reads() : part;
    });
    const isSame = parts.length === node.inputs.length && parts.every((part, i) => part === node.inputs[i]);
    return isSame || parts.length === 0 ? undefined : remake(draft, node, parts).outputs;
  },
};
