import type { GraphValue } from "../graph/index.ts";
import { Draft, range } from "../ops/index.ts";
import { type Dims, type DType, dtypeInfo, tensorOf } from "../tensor/index.ts";
import { fromStart } from "./match.ts";

/** A number stands for a scalar of the other operands' dtype. */
export type Operand = GraphValue | number;
/** The length of an axis: a number, or an int64 vector of one element when only a run can tell. */
export type Size = GraphValue | number;

/** Thrown by a decomposition that does not apply, which leaves the node as it is. */
export class Declined extends Error {}

/** Declines unless `value` is known, or the condition holds. */
export function need<Known>(value: Known | undefined | null | false): Known {
  if (value === undefined || value === null || value === false) throw new Declined();
  return value;
}

export const dimsOf = (value: GraphValue): Dims => need(value.dims);
export const rankOf = (value: GraphValue): number => dimsOf(value).length;
export const dtypeOf = (value: GraphValue): DType => need(value.dtype);

export function fixedDim(value: GraphValue, axis: number): number {
  const dim = dimsOf(value).at(axis);
  return need(typeof dim === "number" && dim);
}

export const END: bigint = 2n ** 63n - 1n;

/** A draft with a short way to write each common node. Most of its methods need opset 21 or later. */
export class Composer extends Draft {
  /** An elementwise operator whose operands share a dtype. */
  math(op: string, ...operands: readonly Operand[]): GraphValue {
    return this.op(op, this.#typed(operands));
  }

  plus(a: GraphValue, b: Operand | undefined): GraphValue {
    return b === undefined || b === 0 ? a : this.math("Add", a, b);
  }

  minus(a: Operand, b: Operand): GraphValue {
    return this.math("Sub", a, b);
  }

  times(a: GraphValue, b: Operand | undefined): GraphValue {
    return b === undefined || b === 1 ? a : this.math("Mul", a, b);
  }

  over(a: Operand, b: Operand): GraphValue {
    return this.math("Div", a, b);
  }

  where(condition: GraphValue, yes: Operand, no: Operand): GraphValue {
    return this.op("Where", [condition, ...this.#typed([yes, no])]);
  }

  cast(x: GraphValue, dtype: DType): GraphValue {
    return x.dtype === dtype ? x : this.op("Cast", [x], { to: dtypeInfo[dtype].code });
  }

  tensor(dtype: DType, dims: readonly number[], values: ArrayLike<number | bigint>): GraphValue {
    return this.constant(tensorOf(dtype, dims, values));
  }

  size(x: GraphValue, axis: number): Size {
    const dim = x.dims?.at(axis);
    if (typeof dim === "number") return dim;
    return this.op("Shape", [x], { start: axis, end: axis === -1 ? undefined : axis + 1 });
  }

  sizes(x: GraphValue): Size[] {
    return dimsOf(x).map((_, axis) => this.size(x, axis));
  }

  product(sizes: readonly Size[]): Size {
    const fixed = sizes.reduce((all: number, size) => (typeof size === "number" ? all * size : all), 1);
    const open = sizes.filter((size) => typeof size !== "number");
    if (open.length === 0) return fixed;
    return this.times(
      open.reduce((a, b) => this.times(a, b)),
      fixed,
    );
  }

  /** Arithmetic on two sizes, which stays a number when both are. */
  combine(op: "Add" | "Sub" | "Div" | "Max", a: Size, b: Size): Size {
    if (typeof a !== "number" || typeof b !== "number") return this.math(op, a, b);
    return { Add: a + b, Sub: a - b, Div: Math.trunc(a / b), Max: Math.max(a, b) }[op];
  }

  /** Declines a size that did not divide evenly. */
  shape(sizes: readonly Size[]): GraphValue {
    need(sizes.every((size) => typeof size !== "number" || Number.isInteger(size)));
    if (sizes.every((size) => typeof size === "number")) return this.ints(sizes);
    return this.concat(
      sizes.map((size) => (typeof size === "number" ? this.ints([size]) : size)),
      0,
    );
  }

  /** A size as a scalar of `dtype`. */
  count(size: Size, dtype: DType = "int64"): GraphValue {
    return typeof size === "number" ? this.scalar(dtype, size) : this.cast(this.reshape(size, []), dtype);
  }

  /** 0, 1, 2 and so on, along the first of `1 + trailing` axes. */
  iota(size: Size, trailing = 0, dtype: DType = "int64"): GraphValue {
    const ones = range(trailing).fill(1);
    if (typeof size === "number" && size <= 1024) return this.tensor(dtype, [size, ...ones], range(size));
    return this.reshape(this.cast(this.math("Range", 0, this.count(size), 1), dtype), [size, ...ones]);
  }

  /** Here a size of 0 is a size, and never "as before". */
  reshape(x: GraphValue, sizes: readonly Size[]): GraphValue {
    const mayHoldZero = !sizes.includes(-1) && sizes.some((size) => typeof size !== "number" || size === 0);
    return this.op("Reshape", [x, this.shape(sizes)], { allowzero: mayHoldZero || undefined });
  }

  reshapeLike(x: GraphValue, model: GraphValue): GraphValue {
    if (model.dims !== null) return this.reshape(x, this.sizes(model));
    return this.op("Reshape", [x, this.op("Shape", [model])], { allowzero: 1 });
  }

  unsqueeze(x: GraphValue, ...axes: readonly number[]): GraphValue {
    if (axes.length === 0) return x;
    return this.opset < 13 ? this.op("Unsqueeze", [x], { axes }) : this.op("Unsqueeze", [x, this.ints(axes)]);
  }

  /** A vector with one element for each channel, shaped to broadcast along axis 1 of `x`. */
  perChannel(vector: GraphValue, x: GraphValue): GraphValue {
    return this.reshape(vector, [-1, ...range(Math.max(rankOf(x) - 2, 0)).fill(1)]);
  }

  expand(x: GraphValue, sizes: readonly Size[]): GraphValue {
    return this.op("Expand", [x, this.shape(sizes)]);
  }

  transpose(x: GraphValue, perm: readonly number[]): GraphValue {
    return perm.every((axis, i) => axis === i) ? x : this.op("Transpose", [x], { perm });
  }

  moveAxis(x: GraphValue, from: number, to: number): GraphValue {
    const rank = rankOf(x);
    const moved = fromStart(from, rank);
    return this.transpose(x, range(rank).toSpliced(moved, 1).toSpliced(fromStart(to, rank), 0, moved));
  }

  concat(parts: readonly GraphValue[], axis: number): GraphValue {
    return parts.length === 1 ? parts[0] : this.op("Concat", parts, { axis });
  }

  slice(x: GraphValue, axis: number, start: Size, end?: Size, step = 1): GraphValue {
    const ends = end === undefined ? this.ints([END]) : this.shape([end]);
    return this.op("Slice", [x, this.shape([start]), ends, this.ints([axis]), this.ints([step])]);
  }

  /** Pads the end of one axis, and its start by `before`. */
  pad(x: GraphValue, axis: number, before: Size, after: Size, fill = 0): GraphValue {
    const zeros: Size[] = range(rankOf(x)).fill(0);
    const pads = this.shape([...zeros.with(axis, before), ...zeros.with(axis, after)]);
    return this.op("Pad", [x, pads, fill === 0 ? undefined : this.scalar(dtypeOf(x), fill)]);
  }

  gather(x: GraphValue, indices: GraphValue, axis = 0): GraphValue {
    return this.op("Gather", [x, indices], { axis });
  }

  /** For an operator that does not count from the end: a negative index becomes one that a Gather on `size` refuses. */
  fromStartOnly(indices: GraphValue, size: Size): GraphValue {
    return this.where(this.math("Less", indices, 0), this.minus(indices, this.count(size, dtypeOf(indices))), indices);
  }

  /** The same lengths, by way of a Gather that refuses any outside 0 to `most`. */
  checkedLengths(lengths: GraphValue, most: Size): GraphValue {
    const count = this.combine("Add", most, 1);
    return this.gather(this.iota(count, 0, dtypeOf(lengths)), this.fromStartOnly(lengths, count));
  }

  matMul(a: GraphValue, b: GraphValue): GraphValue {
    return this.op("MatMul", [a, b]);
  }

  /** No axes means none, and not all. */
  reduce(kind: "Sum" | "Mean" | "Max" | "Min", x: GraphValue, axes: readonly number[], keepdims = true): GraphValue {
    return axes.length === 0 ? x : this.op(`Reduce${kind}`, [x, this.ints(axes)], { keepdims });
  }

  #typed(operands: readonly Operand[]): GraphValue[] {
    const dtype = operands.find((operand) => typeof operand !== "number")?.dtype;
    return operands.map((operand) => (typeof operand === "number" ? this.scalar(need(dtype), operand) : operand));
  }
}
