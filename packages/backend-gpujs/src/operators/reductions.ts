import type { ErrorCode, Node } from "@sardonyx/core";
import { elementCount, range, resolveAxes, resolveAxis } from "@sardonyx/core/kit";
import { dimsOf, knownNumbers, type Planner, type Translation, type Translations } from "../plan/planner.ts";
import { type Fold, filled, folded, folds, placed, reshaped, type Term, termOf } from "../plan/term.ts";
import { printIndex } from "../source/index-sum.ts";
import { literal } from "../source/writer.ts";

/** More elements than this are folded in stages, which keeps more threads busy and sums more precisely. */
const LONGEST_FOLD = 1024;
const STAGE_LENGTH = 256;

function reduceAtOnce(planner: Planner, source: Term, axes: readonly number[], fold: Fold, keeps: boolean): Term {
  const x = planner.movable(source);
  const kept = range(x.dims.length).filter((axis) => keeps || !axes.includes(axis));
  const dims = kept.map((axis) => (axes.includes(axis) ? 1 : x.dims[axis]));
  const loops = axes.toSorted((a, b) => Number(a === x.packedAxis) - Number(b === x.packedAxis) || a - b);
  const packedAxis = x.packedAxis === undefined || axes.includes(x.packedAxis) ? undefined : kept.indexOf(x.packedAxis);
  return folded(
    { dims, packedAxis },
    fold,
    loops.map((axis) => x.dims[axis]),
    [[x, (at, taps) => x.dims.map((_, axis) => taps[loops.indexOf(axis)] ?? at[kept.indexOf(axis)])]],
  );
}

export function reduced(planner: Planner, x: Term, axes: readonly number[], fold: Fold, keeps = true): Term {
  if (elementCount(axes.map((axis) => x.dims[axis])) <= LONGEST_FOLD)
    return reduceAtOnce(planner, x, axes, fold, keeps);
  const [axis] = axes.toSorted((a, b) => x.dims[b] - x.dims[a]);
  if (x.dims[axis] <= LONGEST_FOLD) return reduced(planner, reduced(planner, x, [axis], fold), axes, fold, keeps);
  const stages = Math.ceil(x.dims[axis] / STAGE_LENGTH);
  const around = filled(x.dims.with(axis, stages * STAGE_LENGTH), fold.initial);
  const whole = placed(planner.movable(x), new Array<number>(x.dims.length).fill(0), around);
  const split = reshaped(whole, x.dims.toSpliced(axis, 1, stages, STAGE_LENGTH));
  return reduced(planner, reduceAtOnce(planner, split, [axis + 1], fold, false), axes, fold, keeps);
}

/** The same term. A run fails with `code` when one of its elements is outside the range. */
export function withinRange(
  planner: Planner,
  term: Term,
  [least, most]: readonly [number, number],
  code: ErrorCode,
  problem: string,
): Term {
  const x = planner.readable(term);
  const outside = planner.map(x.dims, [x], ([each]) => `isLess(${each}, ${literal(least)}) + isLess(${most}, ${each})`);
  const { view } = planner.stored(reduced(planner, outside, range(x.dims.length), folds.greatest));
  if (view) planner.checks.push({ flag: view.buffer, code, message: `${planner.label}: ${problem}` });
  return x;
}

function reduction(fold: Fold, isMean = false): Translation {
  return (planner, node) => {
    const x = planner.term(node.inputs[0]);
    const listed = knownNumbers(node, 1);
    if (listed.length === 0 && node.attributes.flag("noop_with_empty_axes")) return x;
    const axes = listed.length === 0 ? range(x.dims.length) : [...new Set(resolveAxes(listed, x.dims.length))];
    const count = elementCount(axes.map((axis) => x.dims[axis]));
    if (count === 0) return filled(dimsOf(node.outputs[0]), isMean ? Number.NaN : emptyResult(node, fold));
    const total = reduced(planner, x, axes, fold, node.attributes.flag("keepdims"));
    return isMean ? planner.map(total.dims, [total], ([sum]) => `${sum} / ${count}`) : total;
  };
}

/** Of the dtypes that are not floats, only bool gets here. */
function emptyResult({ outputs: [y] }: Node, { initial }: Fold): number {
  return y.dtype === "bool" ? Number(initial > 0) : initial;
}

const axisOf = ({ attributes, inputs }: Node): number => resolveAxis(attributes.int("axis"), dimsOf(inputs[0]).length);

/** Finds the extreme, then the first or last position that holds it. NaN wins. */
function extremePosition(fold: Fold): Translation {
  return (planner, node) => {
    const [x, axis] = [planner.readable(planner.term(node.inputs[0])), axisOf(node)];
    const positions = termOf([], {
      dims: x.dims,
      effort: "formula",
      packedAxis: undefined,
      at: (writer, lanes) => lanes.map((lane) => writer.value(`fromIndex(${printIndex(lane[axis])})`)),
    });
    const pick = node.attributes.flag("select_last_index") ? folds.greatest : folds.least;
    const candidates = planner.map(
      x.dims,
      [x, planner.stored(reduced(planner, x, [axis], fold)), positions],
      ([each, best, at]) => `choose(isEqual(${each}, ${best}) + isNotNumber(${each}), ${at}, ${literal(pick.initial)})`,
    );
    return reduced(planner, candidates, [axis], pick, node.attributes.flag("keepdims"));
  };
}

function softmax(planner: Planner, node: Node): Term {
  const [x, axes] = [planner.readable(planner.term(node.inputs[0])), [axisOf(node)]];
  const peak = planner.stored(reduced(planner, x, axes, folds.greatest));
  const powers = planner.map(x.dims, [x, peak], ([each, most]) => `exponential(${each} - ${most})`);
  const total = planner.stored(reduced(planner, powers, axes, folds.sum));
  return planner.map(x.dims, [powers, total], ([each, sum]) => `${each} / ${sum}`);
}

export const reductions: Translations = {
  ArgMax: extremePosition(folds.greatest),
  ArgMin: extremePosition(folds.least),
  ReduceMax: reduction(folds.greatest),
  ReduceMean: reduction(folds.sum, true),
  ReduceMin: reduction(folds.least),
  ReduceProd: reduction(folds.product),
  ReduceSum: reduction(folds.sum),
  Softmax: softmax,
};
