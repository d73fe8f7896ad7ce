import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { isFloat } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf, type Size } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart, scalarOf } from "../../match.ts";
import { sizeAt } from "../movement.ts";

/** For each element of the matrices in `x`, how far above the main diagonal it lies. */
function diagonalsOf(g: Composer, x: GraphValue): GraphValue {
  return g.minus(g.iota(g.size(x, -1)), g.iota(g.size(x, -2), 1));
}

const trilu: Expansion = (g, [x, k], { attributes }) => {
  const kept = g.math(
    attributes.flag("upper") ? "GreaterOrEqual" : "LessOrEqual",
    diagonalsOf(g, x),
    k ? g.count(k) : 0,
  );
  if (x.dtype === "bool") return g.math("And", kept, x);
  return g.where(kept, x, g.scalar(dtypeOf(x), x.dtype === "string" ? "" : 0));
};

const oneHot: Expansion = (g, [indices, depth, values], { attributes }) => {
  const axis = fromStart(attributes.int("axis"), rankOf(indices) + 1);
  const known = scalarOf(depth);
  const size: Size = known === undefined ? g.reshape(g.cast(depth, "int64"), [1]) : Math.trunc(known);
  const given = g.unsqueeze(g.cast(indices, "int64"), axis);
  const positions = g.where(g.math("Less", given, 0), g.plus(given, g.count(size)), given);
  const [off, on] = [0, 1].map((index) => g.gather(values, g.count(index)));
  return g.where(g.math("Equal", positions, g.iota(size, rankOf(indices) - axis)), on, off);
};

const reverseSequence: Expansion = (g, [x, given], { attributes }) => {
  const [time, batch] = [attributes.int("time_axis"), attributes.int("batch_axis")];
  const steps = g.iota(g.size(x, time), rankOf(x) - time - 1);
  const lengths = g.unsqueeze(g.checkedLengths(given, g.size(x, time)), ...range(rankOf(x) - batch - 1, 1));
  const sources = g.where(g.math("Less", steps, lengths), g.minus(g.minus(lengths, 1), steps), steps);
  return g.op("GatherElements", [x, g.expand(sources, g.sizes(x))], { axis: time });
};

const centerCropPad: Expansion = (g, [x, shape], { attributes }) =>
  attributes.ints("axes", range(rankOf(x))).reduce((y, listed, i) => {
    const axis = fromStart(listed, rankOf(x));
    // A negative pad crops. Halving toward zero puts the odd element at the end either way.
    const change = g.combine("Sub", sizeAt(g, shape, i), g.size(x, axis));
    const before = g.combine("Div", change, 2);
    if (typeof change !== "number" || typeof before !== "number" || change > 0) {
      return g.pad(y, axis, before, g.combine("Sub", change, before));
    }
    return g.slice(y, axis, -before, fixedDim(x, axis) + change - before);
  }, x);

/** Each round multiplies in the products that end twice as far back. */
const cumProd: Expansion = (g, [x, given], { attributes }) => {
  const axis = fromStart(need(scalarOf(given)), rankOf(x));
  const size = fixedDim(x, axis);
  const shifted = (y: GraphValue, by: number): GraphValue =>
    attributes.flag("reverse")
      ? g.pad(g.slice(y, axis, by), axis, 0, by, 1)
      : g.pad(g.slice(y, axis, 0, size - by), axis, by, 0, 1);
  let products = attributes.flag("exclusive") && size > 0 ? shifted(x, 1) : x;
  for (let reach = 1; reach < size; reach *= 2) products = g.times(products, shifted(products, reach));
  return products;
};

/** Past this, the determinant's steps would make too many nodes. */
const LARGEST_DETERMINANT = 32;

/** Gaussian elimination, which takes the row with the largest first element as each step's pivot. */
const det: Expansion = (g, [x]) => {
  const order = fixedDim(x, -1);
  need(order > 0 && order <= LARGEST_DETERMINANT && isFloat(x.dtype));
  const factors: GraphValue[] = [];
  let rest = x;
  for (let size = order; size > 1; size--) {
    const chosen = g.op("ArgMax", [g.math("Abs", g.slice(rest, -1, 0, 1))], { axis: -2 });
    const isChosen = g.math("Equal", g.iota(size, 1), chosen);
    const pivotRow = g.reduce("Sum", g.where(isChosen, rest, 0), [-2]);
    const others = g.slice(g.where(isChosen, g.slice(rest, -2, 0, 1), rest), -2, 1);
    const pivot = g.slice(pivotRow, -1, 0, 1);
    factors.push(g.where(g.math("Equal", chosen, 0), pivot, g.math("Neg", pivot)));
    const multiples = g.over(g.slice(others, -1, 0, 1), g.where(g.math("Equal", pivot, 0), 1, pivot));
    rest = g.slice(g.minus(others, g.times(multiples, pivotRow)), -1, 1);
  }
  return g.reshape(
    factors.reduce((product, factor) => g.times(product, factor), rest),
    g.sizes(x).slice(0, -2),
  );
};

export const expansions: Expansions = {
  Trilu: trilu,
  OneHot: oneHot,
  ReverseSequence: reverseSequence,
  CenterCropPad: centerCropPad,
  EyeLike: (g, [x], { attributes, outputs: [y] }) =>
    g.cast(g.math("Equal", diagonalsOf(g, x), attributes.int("k")), dtypeOf(y)),
  OptionalGetElement: (_, [x]) => need(x.type.kind === "tensor" && x),
  OptionalHasElement(g, [x]) {
    need(x === undefined || x.type.kind === "tensor");
    return g.scalar("bool", Number(x !== undefined));
  },
  ...inFloat32({ CumProd: cumProd, Det: det }),
};
