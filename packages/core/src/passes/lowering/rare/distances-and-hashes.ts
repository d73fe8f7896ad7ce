import type { GraphValue } from "../../../graph/index.ts";
import { MURMUR, seedOf } from "../../../ops/microsoft/murmur.ts";
import { isEuclidean } from "../../../ops/microsoft/settings.ts";
import { dtypeInfo, elementCount, isInteger } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, need } from "../../composer.ts";
import type { Expansion, Expansions } from "../../expansion.ts";

/** The most differences that are taken one by one, since a backend may hold them all at once. */
const MOST_DIFFERENCES = 2 ** 24;

function sumOfSquares(g: Composer, x: GraphValue, axis: number, keepdims: boolean): GraphValue {
  return g.reduce("Sum", g.times(x, x), [axis], keepdims);
}

/** Expands each square into a product of matrices. In float32 that would cancel to noise for the nearest points. */
function expandedSquares(g: Composer, points: GraphValue, others: GraphValue): GraphValue {
  const [rows, columns] = [points, others].map((x) => g.cast(x, "float64"));
  const lengths = g.plus(sumOfSquares(g, rows, 1, true), sumOfSquares(g, columns, 0, true));
  return g.cast(g.math("Max", g.plus(g.matMul(g.times(rows, -2), columns), lengths), 0), dtypeOf(points));
}

const cDist: Expansion = (g, [a, b], { attributes }) => {
  const columns = g.transpose(b, [1, 0]);
  const knownSizes = [g.size(a, 0), ...g.sizes(b)].filter((size) => typeof size === "number");
  const sums =
    elementCount(knownSizes) > MOST_DIFFERENCES
      ? expandedSquares(g, a, columns)
      : sumOfSquares(g, g.minus(g.unsqueeze(a, 2), columns), 1, false);
  return isEuclidean(attributes) ? g.math("Sqrt", sums) : sums;
};

function shifted(g: Composer, bits: GraphValue, direction: "LEFT" | "RIGHT", count: number): GraphValue {
  return g.op("BitShift", [bits, g.scalar(dtypeOf(bits), count)], { direction });
}

function rotatedLeft(g: Composer, bits: GraphValue, count: number): GraphValue {
  return g.math("BitwiseOr", shifted(g, bits, "LEFT", count), shifted(g, bits, "RIGHT", 32 - count));
}

/** Integers only, as no canonical operator gives the bits of a float or the bytes of a string. */
const murmurHash: Expansion = (g, [x], { attributes, outputs }) => {
  need(isInteger(x.dtype));
  const { word, state, finish } = MURMUR;
  const words = dtypeInfo[dtypeOf(x)].bits === 64 ? [x, shifted(g, g.cast(x, "uint64"), "RIGHT", 32)] : [x];
  let hash = g.scalar("uint32", seedOf(attributes));
  for (const bits of words) {
    const scrambled = g.times(rotatedLeft(g, g.times(g.cast(bits, "uint32"), word.before), word.rotation), word.after);
    const mixed = rotatedLeft(g, g.math("BitwiseXor", hash, scrambled), state.rotation);
    hash = g.plus(g.times(mixed, state.factor), state.addend);
  }
  hash = g.math("BitwiseXor", hash, 4 * words.length);
  for (const { shift, factor } of finish)
    hash = g.times(g.math("BitwiseXor", hash, shifted(g, hash, "RIGHT", shift)), factor);
  return g.cast(hash, dtypeOf(outputs[0]));
};

export const distancesAndHashes: Expansions = { CDist: cDist, MurmurHash3: murmurHash };
