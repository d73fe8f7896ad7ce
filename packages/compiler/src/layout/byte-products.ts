import { Constant, type GraphValue, type NumberArray, range, toNumbers } from "@sardonyx/core/kit";
import { apply, cast, type Expression, load } from "../program/expression.ts";
import { insertAxes, slice, type View } from "../program/view.ts";
import { plus } from "../sizes/size.ts";
import { LANE_BYTES } from "../target.ts";
import { termAt } from "./indexing.ts";
import type { Layout } from "./layout.ts";
import { matrixProduct } from "./product.ts";

// `dotBytes` multiplies unsigned bytes by signed ones and adds neighbouring products, but may saturate at 16 bits. It
// cannot saturate if the weights of one sign in a pair add up to 128 at most. What a pair has beyond that goes to an
// extra row of weights, which meets a second copy of its input. So the product is exact for every input.

const PAIR_BUDGET = 128;
/** With more extra rows than this, as when every column uses the full range, pairs of int16 are as fast. */
const MOST_EXTRA_SHARE = 0.25;

/** Weights less their zero points, in rows that cannot saturate. */
export interface ByteWeights {
  readonly rows: Constant;
  /** For each row past the model's own, the position of the input that it multiplies. */
  readonly extras: readonly number[];
  readonly columnSums: Constant;
}

interface Row {
  readonly position: number;
  readonly values: Int32Array;
}

/** Stores as much of a row as fits beside its partner's, unless `partnerAt` is -1. The rest stays in `values`. Gives whether there is any. */
function storeRow(values: Int32Array, rows: Int8Array, at: number, partnerAt: number): boolean {
  let rest = 0;
  for (let column = 0; column < values.length; column++) {
    const value = values[column];
    const partner = partnerAt < 0 ? 0 : rows[partnerAt + column];
    let stored = value;
    // Nearly every weight fits, so the processor predicts this where it could not predict a clamp.
    if ((value + 128) >>> 0 > 255 || (value + partner + PAIR_BUDGET) >>> 0 > 2 * PAIR_BUDGET)
      stored = Math.min(Math.max(value, -PAIR_BUDGET - partner, -128), PAIR_BUDGET - partner, 127);
    rows[at + column] = stored;
    values[column] = value - stored;
    rest |= value - stored;
  }
  return rest !== 0;
}

function centreRow(data: NumberArray, start: number, zeros: Int32Array, values: Int32Array, sums: Int32Array): void {
  for (let column = 0; column < values.length; column++) {
    values[column] = data[start + column] - zeros[column];
    sums[column] += values[column];
  }
}

function fitRows(source: Constant, zeroPoints: readonly number[]): ByteWeights | undefined {
  const [depth, columns] = source.dims;
  const data = source.peek().data as NumberArray;
  const zeros = new Int32Array(columns).map((_, column) => zeroPoints[column % zeroPoints.length]);
  const [sums, current] = [new Int32Array(columns), new Int32Array(columns)];
  const inLanes = (count: number): number => Math.ceil(count / LANE_BYTES) * LANE_BYTES;
  const mostRows = inLanes(depth * (1 + MOST_EXTRA_SHARE));
  const rows = new Int8Array(mostRows * columns);
  const extras: Row[] = [];
  for (let row = 0; row < depth + extras.length; row++) {
    if (depth + extras.length > mostRows) return undefined;
    if (row < depth) centreRow(data, row * columns, zeros, current, sums);
    const { position, values } = row < depth ? { position: row, values: current } : extras[row - depth];
    const hasRest = storeRow(values, rows, row * columns, row % 2 === 0 ? -1 : (row - 1) * columns);
    if (hasRest) extras.push({ position, values: values.slice() });
  }
  const count = inLanes(depth + extras.length);
  return {
    rows: Constant.fromTensor({ dtype: "int8", dims: [count, columns], data: rows.subarray(0, count * columns) }),
    extras: range(count - depth).map((i) => extras[i]?.position ?? 0),
    columnSums: Constant.fromTensor({ dtype: "int32", dims: [columns], data: sums }),
  };
}

/** Kept for as long as the model's weights are, so that every shape of a model finds the same constants. */
const fitted = new WeakMap<Constant, { zeros: Constant | undefined; weights: ByteWeights | undefined }>();

/** Gives nothing unless the weights are one constant matrix that needs few extra rows. */
export function byteWeightsOf(
  value: GraphValue | undefined,
  zeroPoint: GraphValue | undefined,
): ByteWeights | undefined {
  const [source, zeros] = [value?.constant, zeroPoint?.constant];
  if (source?.dims.length !== 2 || source.elementCount === 0 || (zeroPoint !== undefined && zeros === undefined))
    return undefined;
  if (zeros !== undefined && zeros.elementCount !== 1 && zeros.dims.at(-1) !== zeros.elementCount) return undefined;
  const known = fitted.get(source);
  if (known !== undefined && known.zeros === zeros) return known.weights;
  const weights = fitRows(source, zeros === undefined ? [0] : toNumbers(zeros.tensor));
  fitted.set(source, { zeros, weights });
  return weights;
}

/** What makes an 8-bit value unsigned. */
const shiftOf = ({ region }: View): number => (region.dtype === "int8" ? 128 : 0);

function unsignedInput(layout: Layout, input: View, extras: readonly number[]): View {
  const axis = input.dims.length - 1;
  if (extras.length === 0 && shiftOf(input) === 0 && input.strides[axis] === 1) return input;
  const unsigned = (term: Expression): Expression =>
    shiftOf(input) === 0 ? term : cast(apply("Add", cast(term, "int32"), shiftOf(input)), "uint8");
  const depth = input.dims[axis];
  const whole = layout.allocate("uint8", input.dims.with(axis, plus(depth, extras.length)));
  layout.write(slice(whole, axis, 0, depth), unsigned(load(input)));
  if (extras.length > 0)
    layout.write(slice(whole, axis, depth, extras.length), unsigned(termAt(layout, input, axis, extras)));
  return whole;
}

/** `zeroPoints` has one for each row of the input. */
export function byteProduct(
  layout: Layout,
  input: View,
  zeroPoints: View,
  { rows, extras, columnSums }: ByteWeights,
): View {
  const fitted = layout.fit(input, input.dims.with(-1, rows.dims[0] - extras.length));
  const sums = matrixProduct(layout, unsignedInput(layout, fitted, extras), layout.constant(rows));
  const { dims } = sums;
  const zero = apply(
    "Add",
    cast(load(insertAxes(zeroPoints, dims.length - 1, dims.slice(-1))), "int32"),
    shiftOf(input),
  );
  const excess = apply("Mul", zero, load(insertAxes(layout.constant(columnSums), 0, dims.slice(0, -1))));
  return layout.compute(dims, apply("Sub", load(sums), excess));
}
