import { Constant, type GraphValue, type NumberArray, range, toNumbers } from "@sardonyx/core/kit";
import { roundUp } from "../sizes/size.ts";
import { LANE_BYTES, type Target } from "../target.ts";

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
  readonly rests: Int32Array;
}

/** Stores as much of a row as fits beside the one at `partnerAt`, and gives whether any is left. */
function storeRow(
  { rows, rests }: Fitting,
  data: NumberArray,
  from: number,
  zeros: Int32Array,
  at: number,
  partnerAt: number,
): boolean {
  let hasRest = false;
  for (let column = 0; column < rests.length; column++) {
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
  }
  return hasRest;
}

const [ALTERNATE_BYTES, TOP_BITS] = [0x00ff00ff, 0x80808080 | 0];
/** Each half of a word holds a number plus 384, which is from 256 to 511 just if the number is an int8. */
const [BIAS, IN_RANGE] = [384, 0x01000100];

/** Gives a function that stores a row of `source` four weights at a time, unless any of them may not fit. */
function quickStorer(source: Constant, zeros: Int32Array, rows: Int8Array): (at: number, partnerAt: number) => boolean {
  const { bytes, dtype } = source;
  const [from, to] = [new DataView(bytes.buffer, bytes.byteOffset), new DataView(rows.buffer)];
  const [flip, bias] = dtype === "int8" ? [TOP_BITS, BIAS - 128] : [0, BIAS];
  const offsets = zeros.map((zero, column) => bias - zero + ((bias - zeros[column + 2]) << 16));
  return (at, partnerAt) => {
    let misfits = offsets.length % LANE_BYTES === 0 ? 0 : -1;
    for (let column = 0; column + LANE_BYTES <= offsets.length; column += LANE_BYTES) {
      const word = from.getInt32(at + column, true) ^ flip;
      const partners = to.getInt32(partnerAt + column, true) ^ TOP_BITS;
      const even = (word & ALTERNATE_BYTES) + offsets[column];
      const odd = ((word >> 8) & ALTERNATE_BYTES) + offsets[column + 1];
      const evenPairs = even + (partners & ALTERNATE_BYTES) - (TOP_BITS & ALTERNATE_BYTES);
      const oddPairs = odd + ((partners >> 8) & ALTERNATE_BYTES) - (TOP_BITS & ALTERNATE_BYTES);
      misfits |= (even ^ IN_RANGE) | (odd ^ IN_RANGE) | (evenPairs ^ IN_RANGE) | (oddPairs ^ IN_RANGE);
      to.setInt32(at + column, ((even & ALTERNATE_BYTES) | ((odd & ALTERNATE_BYTES) << 8)) ^ TOP_BITS, true);
    }
    if ((misfits & ~ALTERNATE_BYTES) === 0) return true;
    rows.fill(0, at, at + offsets.length);
    return false;
  };
}

/** So many bytes add up to less than half a word holds, and their rows stay in the cache. */
const ROWS_AT_ONCE = 32;

/** Adds four columns at a time, so it reads up to three bytes past the last row. */
function sumColumns(rows: Int8Array, count: number, columns: number): Int32Array {
  const words = new DataView(rows.buffer);
  const sums = new Int32Array(columns + LANE_BYTES).fill(-128 * count);
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    const end = Math.min(first + ROWS_AT_ONCE, count) * columns;
    for (let column = 0; column < columns; column += LANE_BYTES) {
      let even = 0;
      let odd = 0;
      for (let at = first * columns + column; at < end; at += columns) {
        const word = words.getInt32(at, true) ^ TOP_BITS;
        even += word & ALTERNATE_BYTES;
        odd += (word >> 8) & ALTERNATE_BYTES;
      }
      sums[column] += even & 0xffff;
      sums[column + 1] += odd & 0xffff;
      sums[column + 2] += even >> 16;
      sums[column + 3] += odd >> 16;
    }
  }
  return sums.subarray(0, columns);
}

function fitRows(source: Constant, zeroPoints: readonly number[], target: Target): ByteWeights | undefined {
  const saturates = target.byteProduct === "saturating";
  const [depth, columns] = source.dims;
  const data = source.peek().data as NumberArray;
  const zeros = new Int32Array(columns).map((_, column) => zeroPoints[column % zeroPoints.length]);
  const [rests, noZeros] = range(2).map(() => new Int32Array(columns));
  const inLanes = (count: number): number =>
    roundUp(count, target.hasMatrixUnit && count > depth ? ROWS_FOR_A_MATRIX_UNIT : LANE_BYTES) as number;
  const mostRows = inLanes(depth * (1 + MOST_EXTRA_SHARE));
  const rows = new Int8Array(mostRows * columns + LANE_BYTES);
  const extras: Row[] = [];
  const storeQuickly = quickStorer(source, zeros, rows);
  for (let row = 0; row < depth + extras.length; row++) {
    if (depth + extras.length > mostRows) return undefined;
    const extra = row < depth ? undefined : extras[row - depth];
    // A row without a partner is given itself, which is still all zeros.
    const [at, partnerAt] = [row * columns, (saturates ? row & ~1 : row) * columns];
    const hasRest = extra
      ? storeRow({ rows, rests }, extra.values, 0, noZeros, at, partnerAt)
      : !storeQuickly(at, partnerAt) && storeRow({ rows, rests }, data, at, zeros, at, partnerAt);
    if (hasRest) extras.push({ position: extra?.position ?? row, values: rests.slice() });
  }
  const count = inLanes(depth + extras.length);
  return {
    rows: Constant.fromTensor({ dtype: "int8", dims: [count, columns], data: rows.subarray(0, count * columns) }),
    extras: range(count - depth).map((i) => extras[i]?.position ?? 0),
    columnSums: Constant.fromTensor({ dtype: "int32", dims: [columns], data: sumColumns(rows, count, columns) }),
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
