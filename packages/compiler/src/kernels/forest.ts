import { range } from "@sardonyx/core/kit";
import {
  type Address,
  add,
  advance,
  constant,
  convert,
  div,
  fromLanes,
  type Int,
  int,
  less,
  lessOrEqual,
  loadScalar,
  or,
  select,
  sub,
} from "../ir/index.ts";
import { viewsIn } from "../program/expression.ts";
import { type ForestStep, operandViews, TREE_NODE_BYTES } from "../program/steps.ts";
import type { Target } from "../target.ts";
import { storeSite } from "./access.ts";
import { defineKernel, type Emitter, type Kernel, lanesFor } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { type Site, sitesAlong } from "./sites.ts";
import { pointerViews } from "./walker.ts";

/** Each level waits on two loads, one after the other, so several trees are walked at once to fill the time. */
const TREES_AT_ONCE = 8;

/** Where the words of a node lie. The link for a test that passes is one word after that for one that fails. */
const WORD_BYTES = 4;
const [FEATURE, THRESHOLD, LINKS] = [0, WORD_BYTES, 2 * WORD_BYTES];

const past = ({ pointer, offset }: Address, bytes: Int, more = 0): Address => ({
  pointer: advance(pointer, bytes),
  offset: offset + more,
});
const word = (address: Address): Int => loadScalar("int32", address, "int32");

function writeWalks(emit: Emitter, step: ForestStep, sites: readonly Site[]): void {
  const { code, walker } = emit;
  const [table, row] = [step.table, step.features].map((view) => walker.address(view, []));
  const walks = sites.map(({ position, axis, count }) =>
    range(count).map((lane) => code.let(word(walker.address(step.roots, [...position, [axis, lane]])))),
  );
  const leafStart = int(step.leafStart);
  const toLeaves = walks.flat().map((place) => add(place, int(-step.leafStart)));
  const isAnyUnderWay = less(
    toLeaves.reduce((any, each) => or(any, each)),
    int(0),
  );
  // No branch depends on a test, since the processor could not predict it.
  code.while(isAnyUnderWay, () => {
    for (const place of walks.flat()) {
      const value = loadScalar("float32", past(row, word(past(table, place, FEATURE))), "float32");
      const passes = lessOrEqual(value, loadScalar("float32", past(table, place, THRESHOLD), "float32"));
      const link = (which: number): Int => word(past(table, place, LINKS + which * WORD_BYTES));
      code.set(place, select(passes, link(1), link(0)));
    }
  });
  const leafOf = (place: Int): Int =>
    convert(div(convert(sub(place, leafStart), "uint32"), constant("uint32", TREE_NODE_BYTES)), "int32");
  for (const [i, site] of sites.entries())
    storeSite(emit, step.output, site, finish(emit, step.value, site, code.let(fromLanes(walks[i].map(leafOf)))));
}

export function forestKernel(target: Target, step: ForestStep): Kernel {
  const [rows, trees] = step.output.dims;
  const lanes = lanesFor(target, step.value);
  const pointers = pointerViews([step.output, ...operandViews(step), ...viewsIn(step.value)]);
  // A few trees stay in the cache while every row passes through them.
  return defineKernel("forest", pointers, lanes, (emit) =>
    emit.walker.chunks({ axis: 1, size: trees }, TREES_AT_ONCE, (start, length) =>
      emit.walker.loop(0, rows, 1, () => writeWalks(emit, step, sitesAlong(1, start, length, lanes))),
    ),
  );
}
