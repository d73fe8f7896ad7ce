import { type Constant, elementCount, type NumberArray, range } from "@sardonyx/core/kit";
import { elementBytes } from "../../program/region.ts";
import type { FixedView, View } from "../../program/view.ts";
import { typicalCount } from "../../program/view.ts";
import type { Target } from "../../target.ts";
import { gainOf, LONGEST_SPAN, type Transform, transformOf, wholeTransformOf } from "./transform.ts";

/** A transform for the rows, and one for the columns. */
export type Tile = readonly [Transform, Transform];

// Costs are times, counted in a product's multiply-adds.
/** To fetch one byte of weights, beside vectors of `NARROW_LANES`. The transformed weights are larger. */
const BYTE_COST = 1.5;
const NARROW_LANES = 4;
/** Weights of this size are likely to be still in a cache from the run before. */
const MOST_CACHED_BYTES = 2 ** 17;
/** To take one element of a tile past one of its neighbours in a transform. */
const TRANSFORM_COST = 0.8;
/** Smaller convolutions gain too little to be worth their rounding error and their code. */
const LEAST_WORK = 500_000;
/** These estimates are rough, so a tile must promise a clear gain. */
const MOST_TIME_SHARE = 0.85;

/** Rounding errors multiply when both axes are transformed. The points of longer spans are also fractions. */
const LONGEST_SAFE_SPAN = 6;

const MOST_INT16 = 2 ** 15 - 1;
/** A byte less its zero point. */
const MOST_INPUT = 255;

/** A piece of a long filter is as long as a tile's output, so that the next piece meets the next tile. */
export const PIECE_TAPS = 4;

interface Magnitudes {
  readonly largest: number;
  /** Of the weights behind any one output. */
  readonly largestSum: number;
}

function magnitudesOf(weights: Constant): Magnitudes {
  const data = weights.peek().data as NumberArray;
  const length = data.length / weights.dims[0];
  let [largest, largestSum] = [0, 0];
  for (let start = 0; start < data.length; start += length) {
    let sum = 0;
    for (let i = start; i < start + length; i++) {
      const size = Math.abs(data[i]);
      sum += size;
      if (size > largest) largest = size;
    }
    largestSum = Math.max(largestSum, sum);
  }
  return { largest, largestSum };
}

/** Both transformed operands must fit int16. Sums may wrap on the way, but dividing by 2 loses a bit of the result. */
function isExact([down, across]: Tile, { largest, largestSum }: Magnitudes): boolean {
  const divisor = down.divisor * across.divisor;
  return (
    MOST_INPUT * gainOf(down.input) * gainOf(across.input) <= MOST_INT16 &&
    largest * gainOf(down.filter) * gainOf(across.filter) <= MOST_INT16 &&
    MOST_INPUT * largestSum * (divisor & -divisor) < 2 ** 31
  );
}

/** The tile that is expected to be fastest, if any beats the direct convolution. `weights` has four axes. */
export function chooseTile(
  { lanes, prefetches }: Target,
  output: View,
  weights: FixedView,
  source: Constant,
  pieces = 1,
): Tile | undefined {
  const [batch, , height, width] = output.dims.map((size) => Math.round(typicalCount([size])));
  const [columns, depth, ...kernel] = weights.dims;
  const bytes = elementBytes(source.dtype);
  // A cache keeps pace with wider vectors, and main memory does not.
  const isFar = elementCount(weights.dims) * bytes > MOST_CACHED_BYTES;
  const fetching = BYTE_COST * bytes * (isFar ? lanes / NARROW_LANES : 1);
  // With prefetching, the shorter of the two is mostly hidden behind the longer.
  const costOfAWeight = (uses: number): number => (prefetches ? Math.hypot(uses, fetching) : uses + fetching);
  const direct = elementCount(weights.dims) * costOfAWeight(batch * height * width);
  if (direct < LEAST_WORK) return undefined;
  const isWhole = source.dtype === "int16";
  const longest = kernel.includes(1) && !isWhole ? LONGEST_SPAN : LONGEST_SAFE_SPAN;
  const [whole, acrosses] = kernel.map((taps) =>
    (taps === 1 ? [1] : range(Math.max(longest - taps, 0), 2)).map((side) =>
      (isWhole ? wholeTransformOf : transformOf)(side, taps),
    ),
  );
  const downs = pieces === 1 ? whole : [transformOf(PIECE_TAPS, PIECE_TAPS)];
  const costOf = ([down, across]: Tile): number => {
    const tiles = batch * Math.ceil(height / down.output.length) * Math.ceil(width / across.output.length);
    const transforms = tiles * (columns + depth) * (down.input.length + across.input.length) * TRANSFORM_COST;
    return (
      down.input.length * across.input.length * (columns * (pieces * depth + 2) * costOfAWeight(tiles) + transforms)
    );
  };
  const faster = downs
    .flatMap((down) => acrosses.map((across): Tile => [down, across]))
    .filter((tile) => costOf(tile) < MOST_TIME_SHARE * direct)
    .sort((a, b) => costOf(a) - costOf(b));
  if (!isWhole || faster.length === 0) return faster[0];
  const magnitudes = magnitudesOf(source);
  return faster.find((tile) => isExact(tile, magnitudes));
}
