import { elementCount, isBigInteger, isInteger, type Scalar, stridesOf, type Tensor } from "../../tensor/index.ts";
import type { Kernel, KernelContext, Kernels } from "../definition.ts";
import { range, resolveAxis } from "../dims.ts";
import { add, multiply } from "../elementwise/arithmetic.ts";
import { type Arithmetic, functionFor, toBigInt } from "../elementwise/map.ts";
import { copyStrided, type Slots, splitAtAxis } from "../strided.ts";
import { reducers } from "./reducers.ts";
import { reducedAxes } from "./rules.ts";

/** The elements, ordered so that those of each result lie together. */
function withAxesLast(node: KernelContext, x: Tensor, axes: readonly number[]): Slots {
  const order = [...range(x.dims.length).filter((axis) => !axes.includes(axis)), ...axes];
  if (order.every((axis, i) => axis === i)) return x.data;
  const permuted = (list: readonly number[]): number[] => order.map((axis) => list[axis]);
  return copyStrided(x, permuted(stridesOf(x.dims)), 0, node.allocate(x.dtype, permuted(x.dims))).data;
}

function reduce(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  const results: Slots = y.data;
  if (results.length === 0) return [y];
  const axes = reducedAxes(node, node.numbers(1) ?? node.attributes.ints("axes", []), x.dims.length);
  const source = withAxesLast(node, x, axes);
  const length = elementCount(axes.map((axis) => x.dims[axis]));
  const { real, exact } = reducers[node.op];
  const isBig = isBigInteger(x.dtype);
  const isExact = exact !== undefined && isInteger(x.dtype);
  const line = node.allocate(!isExact ? "float64" : x.dtype === "uint64" ? "uint64" : "int64", [length]).data;
  const [slots, convert]: [Slots, (value: Scalar) => Scalar] = [line, isExact ? BigInt : Number];
  for (let row = 0; row < results.length; row++) {
    for (let i = 0; i < length; i++) slots[i] = convert(source[row * length + i]);
    const result = isExact ? exact(line as BigInt64Array, x.dtype) : real(line as Float64Array, x.dtype);
    if (typeof result === "bigint") results[row] = isBig ? result : Number(BigInt.asIntN(32, result));
    else results[row] = isBig ? toBigInt(result) : result;
  }
  return [y];
}

/** As in NumPy, NaN beats every number. */
function argExtreme(beats: (a: Scalar, b: Scalar) => boolean): Kernel {
  const wins = (a: Scalar, b: Scalar): boolean => beats(a, b) || (Number.isNaN(a) && !Number.isNaN(b));
  return (node) => {
    const [x, y] = [node.tensor(0), node.output(0)];
    const [source, results]: Slots[] = [x.data, y.data];
    const [, size, inner] = splitAtAxis(x.dims, resolveAxis(node.attributes.int("axis"), x.dims.length));
    const prefersLast = node.attributes.flag("select_last_index");
    for (let at = 0; at < results.length; at++) {
      const start = (at - (at % inner)) * size + (at % inner);
      let best = 0;
      for (let i = 1; i < size; i++) {
        const next = source[start + i * inner];
        const leader = source[start + best * inner];
        if (prefersLast ? !wins(leader, next) : wins(next, leader)) best = i;
      }
      results[at] = BigInt(best);
    }
    return [y];
  };
}

function cumulative(arithmetic: Arithmetic, identity: number): Kernel {
  return (node) => {
    const [x, y] = [node.tensor(0), node.output(0)];
    const [source, results]: Slots[] = [x.data, y.data];
    const [, size, inner] = splitAtAxis(x.dims, resolveAxis(Number(node.tensor(1).data[0]), x.dims.length));
    const [exclusive, reverse] = [node.attributes.flag("exclusive"), node.attributes.flag("reverse")];
    const combine = functionFor(x, arithmetic) as (a: Scalar, b: Scalar) => Scalar;
    // Storing an integer total wraps it around. A float one stays a double, to keep its precision.
    const total: Slots = node.allocate(isInteger(x.dtype) ? x.dtype : "float64", []).data;
    for (let block = 0; block < source.length; block += size * inner) {
      for (let start = block; start < block + inner; start++) {
        total[0] = isBigInteger(x.dtype) ? BigInt(identity) : identity;
        for (let i = 0; i < size; i++) {
          const at = start + (reverse ? size - 1 - i : i) * inner;
          const before: Scalar = total[0];
          total[0] = combine(before, source[at]);
          results[at] = exclusive ? before : total[0];
        }
      }
    }
    return [y];
  };
}

export const kernels: Kernels = {
  ...Object.fromEntries(Object.keys(reducers).map((op) => [op, reduce])),
  ArgMax: argExtreme((a, b) => a > b),
  ArgMin: argExtreme((a, b) => a < b),
  CumProd: cumulative(multiply, 1),
  CumSum: cumulative(add, 0),
};
