import { Constant, type DType, type GraphValue, type NumberArray, range, toNumbers } from "@sardonyx/core/kit";
import { apply, cast, type Expression, load } from "../program/expression.ts";
import { insertAxes, slice, type View } from "../program/view.ts";
import { plus, roundUp } from "../sizes/size.ts";
import { LANE_BYTES, type Target } from "../target.ts";
import { termAt } from "./indexing.ts";
import type { Layout } from "./layout.ts";
import { matrixProduct } from "./product.ts";

// A product of bytes takes weights of int8. On some targets it saturates the sum of two neighbours at 16 bits, which
// cannot happen if the weights of one sign in a pair add up to 128 at most. What a weight has beyond either bound goes to
// an extra row of weights, which meets a second copy of its input. So the product is exact for every input.

const PAIR_BUDGET = 128;
/** With more extra rows than this, as when every column uses the full range, pairs of int16 are as fast. */
const MOST_EXTRA_SHARE = 0.25;
/** A matrix unit takes the depth in equal parts, which a few extra rows could make too short. */
const ROWS_FOR_A_MATRIX_UNIT = 32;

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

/** The most of a weight that fits beside its partner. */
const fitting = (value: number, partner: number): number =>
  Math.min(Math.max(value, -PAIR_BUDGET - partner, -128), PAIR_BUDGET - partner, 127);

/** The state of one pass over the weights. `rests` has what did not fit of the latest row. */
interface Fitting {
  readonly rows: Int8Array;
  readonly sums: Int32Array;
  readonly rests: Int32Array;
}

/** Stores as much of a row as fits beside the one at `partnerAt`, and gives whether any is left. */
function storeRow(
  { rows, sums, rests }: Fitting,
  data: NumberArray,
  from: number,
  zeros: Int32Array,
  at: number,
  partnerAt: number,
): boolean {
  let hasRest = false;
  for (let column = 0; column < sums.length; column++) {
    let value = data[from + column] - zeros[column];
    const partner = rows[partnerAt + column];
    // Nearly every weight fits, so the processor predicts this where it could not predict a clamp.
    if (((value + 128) & ~255) !== 0 || value + partner > PAIR_BUDGET || value + partner < -PAIR_BUDGET) {
      if (!hasRest) rests.fill(0);
      hasRest = true;
      rests[column] = value - fitting(value, partner);
      value -= rests[column];
    }
    rows[at + column] = value;
    sums[column] += value;
  }
  return hasRest;
}

function fitRows(source: Constant, zeroPoints: readonly number[], target: Target): ByteWeights | undefined {
  const saturates = target.byteProduct === "saturating";
  const [depth, columns] = source.dims;
  const data = source.peek().data as NumberArray;
  const zeros = new Int32Array(columns).map((_, column) => zeroPoints[column % zeroPoints.length]);
  const [sums, rests, noZeros] = range(3).map(() => new Int32Array(columns));
  const inLanes = (count: number): number =>
    roundUp(count, target.hasMatrixUnit && count > depth ? ROWS_FOR_A_MATRIX_UNIT : LANE_BYTES) as number;
  const mostRows = inLanes(depth * (1 + MOST_EXTRA_SHARE));
  const rows = new Int8Array(mostRows * columns);
  const extras: Row[] = [];
  for (let row = 0; row < depth + extras.length; row++) {
    if (depth + extras.length > mostRows) return undefined;
    const extra = row < depth ? undefined : extras[row - depth];
    // A row without a partner is given itself, which is still all zeros.
    const [at, partnerAt] = [row * columns, (saturates ? row & ~1 : row) * columns];
    if (storeRow({ rows, sums, rests }, extra?.values ?? data, extra ? 0 : at, extra ? noZeros : zeros, at, partnerAt))
      extras.push({ position: extra?.position ?? row, values: rests.slice() });
  }
  const count = inLanes(depth + extras.length);
  return {
    rows: Constant.fromTensor({ dtype: "int8", dims: [count, columns], data: rows.subarray(0, count * columns) }),
    extras: range(count - depth).map((i) => extras[i]?.position ?? 0),
    columnSums: Constant.fromTensor({ dtype: "int32", dims: [columns], data: sums }),
  };
}

/** Kept for as long as the model's weights are, so that every shape of a model finds the same constants. */
const fitted = new WeakMap<Constant, { zeros: Constant | undefined; form: string; weights: ByteWeights | undefined }>();

/** Gives nothing unless the weights are one constant matrix that needs few extra rows. */
export function byteWeightsOf(
  target: Target,
  value: GraphValue | undefined,
  zeroPoint: GraphValue | undefined,
): ByteWeights | undefined {
  if (target.byteProduct === "none") return undefined;
  const [source, zeros, form] = [value?.constant, zeroPoint?.constant, target.byteProduct + target.hasMatrixUnit];
  if (source?.dims.length !== 2 || source.elementCount === 0 || (zeroPoint !== undefined && zeros === undefined))
    return undefined;
  if (zeros !== undefined && zeros.elementCount !== 1 && zeros.dims.at(-1) !== zeros.elementCount) return undefined;
  const known = fitted.get(source);
  if (known !== undefined && known.zeros === zeros && known.form === form) return known.weights;
  const weights = fitRows(source, zeros === undefined ? [0] : toNumbers(zeros.tensor), target);
  fitted.set(source, { zeros, form, weights });
  return weights;
}

/** The dtype of a product's left operand. */
export const leftTypeOf = ({ options }: Layout): DType => (options.target.byteProduct === "signed" ? "int8" : "uint8");

/** An int32 that is moved as far as the elements of `input` must be, to fit a left operand. */
export function shifted(layout: Layout, term: Expression, input: View): Expression {
  const { dtype } = input.region;
  const wide = cast(term, "int32");
  return dtype === leftTypeOf(layout) ? wide : apply("Add", wide, dtype === "int8" ? 128 : -128);
}

function leftOperand(layout: Layout, input: View, extras: readonly number[]): View {
  const [axis, dtype] = [input.dims.length - 1, leftTypeOf(layout)];
  if (extras.length === 0 && input.region.dtype === dtype && input.strides[axis] === 1) return input;
  const asLeft = (term: Expression): Expression =>
    term.dtype === dtype ? term : cast(shifted(layout, term, input), dtype);
  const depth = input.dims[axis];
  const whole = layout.allocate(dtype, input.dims.with(axis, plus(depth, extras.length)));
  layout.write(slice(whole, axis, 0, depth), asLeft(load(input)));
  if (extras.length > 0)
    layout.write(slice(whole, axis, depth, extras.length), asLeft(termAt(layout, input, axis, extras)));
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
  const sums = matrixProduct(layout, leftOperand(layout, fitted, extras), layout.constant(rows));
  const { dims } = sums;
  const zero = shifted(layout, load(insertAxes(zeroPoints, dims.length - 1, dims.slice(-1))), input);
  const excess = apply("Mul", zero, load(insertAxes(layout.constant(columnSums), 0, dims.slice(0, -1))));
  return layout.compute(dims, apply("Sub", load(sums), excess));
}
