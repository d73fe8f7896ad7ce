// Each round finds the best element that comes after the last one found, in the order of keys and then of positions.
// A long line is cut into blocks, of which each remembers its best. A round then searches those, and one block.

import { type DType, type Node, range } from "@sardonyx/core/kit";
import {
  apply,
  cast,
  type Expression,
  type Fold,
  gather,
  identityOf,
  literal,
  load,
  reduce,
  sortKey,
} from "../program/expression.ts";
import { broadcast, insertAxes, permute, slice, splitAxis, type View } from "../program/view.ts";
import { ceilDivide, isVariable, larger, minus, plus, type Size, type Sizes, times } from "../sizes/size.ts";
import { advancing } from "./advancing.ts";
import type { Layout } from "./layout.ts";
import { axisOf, writeReduced } from "./reductions.ts";

/** A shorter line, or one from which fewer are taken, is searched whole as quickly. */
const LEAST_BLOCKED_LENGTH = 256;
const LEAST_BLOCKED_COUNT = 3;
/** For a line whose length only a run can tell. */
const USUAL_BLOCK_LENGTH = 64;
/** After every real position, so a block that is used up loses to any element. */
const NO_POSITION = literal("int32", 2 ** 31 - 1);

/** Elements, which are searched along the last axis. */
interface Ranked<Each> {
  readonly key: Each;
  readonly position: Each;
}

/** What a node asks for. `found` has a place before the first of its `count` results. */
interface Search {
  readonly fold: Fold;
  readonly keys: Expression;
  readonly dims: Sizes;
  readonly found: Ranked<View>;
  readonly count: Size;
}

function each<From, To>({ key, position }: Ranked<From>, change: (from: From) => To): Ranked<To> {
  return { key: change(key), position: change(position) };
}

const spread = (views: Ranked<View>, dims: Sizes): Ranked<Expression> =>
  each(views, (view) => load(broadcast(view, dims)));

const worstKey = (fold: Fold, dtype: DType): Expression => literal(dtype, identityOf(fold, dtype));

/** With `isRewritten`, for what the rounds hand on to each other. */
function allocateRanked(layout: Layout, dtype: DType, dims: Sizes, isRewritten = false): Ranked<View> {
  const dtypes: Ranked<DType> = { key: dtype, position: "int32" };
  return each(dtypes, (type) => layout.allocate(type, dims, undefined, { isRewritten }));
}

/** Writes the best of each line, or with `last` the best that comes after that. */
function writeBest(
  layout: Layout,
  fold: Fold,
  output: Ranked<View>,
  dims: Sizes,
  { key, position }: Ranked<Expression>,
  last?: Ranked<View>,
): void {
  const bound = last && spread(last, dims);
  const isLeft =
    bound &&
    apply(
      "Or",
      fold === "Max" ? apply("Less", key, bound.key) : apply("Less", bound.key, key),
      apply("And", apply("Equal", key, bound.key), apply("Less", bound.position, position)),
    );
  const ifLeft = (value: Expression, otherwise: Expression): Expression =>
    isLeft ? apply("Where", isLeft, value, otherwise) : value;
  const axes = [dims.length - 1];
  writeReduced(layout, output.key, dims, axes, reduce(fold, ifLeft(key, worstKey(fold, key.dtype))));
  const isBest = apply("Equal", key, load(broadcast(output.key, dims)));
  const candidate = apply("Where", isBest, ifLeft(position, NO_POSITION), NO_POSITION);
  writeReduced(layout, output.position, dims, axes, reduce("Min", candidate));
}

const inRound = (found: Ranked<View>, start: number): Ranked<View> =>
  each(found, (view) => advancing(view, view.dims.length - 1, start));

function searchWhole(layout: Layout, { fold, keys, dims, found, count }: Search): void {
  const axis = dims.length - 1;
  const key = load(layout.compute(dims, keys));
  layout.write(slice(found.key, axis, 0, 1), worstKey(fold === "Max" ? "Min" : "Max", key.dtype));
  layout.write(slice(found.position, axis, 0, 1), literal("int32", -1));
  layout.repeat({ count }, () =>
    writeBest(
      layout,
      fold,
      inRound(found, 1),
      dims,
      { key, position: layout.positions(dims, axis) },
      inRound(found, 0),
    ),
  );
}

function searchBlocks(layout: Layout, { fold, keys, dims, found, count }: Search): void {
  const { dtype } = keys;
  const [axis, outer, length] = [dims.length - 1, dims.slice(0, -1), dims[dims.length - 1]];
  const width = isVariable(length) ? USUAL_BLOCK_LENGTH : 2 ** Math.round(Math.log2(length) / 2);
  const blocks = ceilDivide(length, width);
  // What fills the last block has the worst key and comes last, so no round gets to it.
  const padded = layout.allocate(dtype, [...outer, times(blocks, width)]);
  layout.write(slice(padded, axis, 0, length), keys);
  layout.write(slice(padded, axis, length, minus(padded.dims[axis], length)), worstKey(fold, dtype));
  const cut = splitAxis(padded, axis, [blocks, width]);
  const start = apply("Mul", layout.positions(cut.dims, axis), width);
  const bests = allocateRanked(layout, dtype, [...outer, blocks], true);
  const all = { key: load(cut), position: apply("Add", start, layout.positions(cut.dims, axis + 1)) };
  writeBest(
    layout,
    fold,
    each(bests, (view) => insertAxes(view, axis + 1, [1])),
    cut.dims,
    all,
  );

  layout.repeat({ count }, () => {
    const [winner, { dims: across }, within] = [inRound(found, 1), bests.key, [...outer, width]];
    writeBest(layout, fold, winner, across, each(bests, load));
    const first = broadcast(layout.compute([...outer, 1], apply("And", load(winner.position), -width)), within);
    const block = {
      key: gather(slice(padded, axis, 0, width), first),
      position: apply("Add", load(first), layout.positions(within, axis)),
    };
    const next = allocateRanked(layout, dtype, [...outer, 1]);
    writeBest(layout, fold, next, within, block, winner);
    const isTaken = apply("Equal", load(bests.position), spread(winner, across).position);
    for (const part of ["key", "position"] as const)
      layout.write(bests[part], apply("Where", isTaken, spread(next, across)[part], load(bests[part])));
  });
}

export function topK(layout: Layout, node: Node): View[] {
  const given = layout.view(node.inputs[0]);
  const [axis, last] = [axisOf(node, given), given.dims.length - 1];
  const [[k], length] = [layout.sizesOf(node.inputs[1]), given.dims[axis]];
  for (const room of [k, minus(length, k)])
    layout.require(room, ["its k is ", k, ", but its input has ", length, ` elements along axis ${axis}.`]);
  const count = larger(k, 0);
  const input = permute(given, [...range(last + 1).toSpliced(axis, 1), axis]);
  const keys = sortKey(load(input));
  const found = allocateRanked(layout, keys.dtype, input.dims.with(last, plus(count, 1)), true);
  const isSmall = (size: Size, least: number): boolean => !isVariable(size) && size < least;
  const search =
    isSmall(length, LEAST_BLOCKED_LENGTH) || isSmall(count, LEAST_BLOCKED_COUNT) ? searchWhole : searchBlocks;
  search(layout, { fold: node.attributes.flag("largest") ? "Max" : "Min", keys, dims: input.dims, found, count });

  const positions = permute(slice(found.position, last, 1, count), range(last).toSpliced(axis, 0, last));
  const { dims } = positions;
  const offsets = layout.compute(
    dims,
    apply("Mul", load(positions), layout.sizeTerm(given.strides[axis], "int32", dims)),
  );
  return [
    layout.compute(dims, gather(broadcast(slice(given, axis, 0, 1), dims), offsets)),
    layout.compute(dims, cast(load(positions), "int64")),
  ];
}
