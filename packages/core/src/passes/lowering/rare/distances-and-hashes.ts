import type { GraphValue } from "../../../graph/index.ts";
import { MURMUR, seedOf } from "../../../ops/microsoft/murmur.ts";
import { isEuclidean } from "../../../ops/microsoft/settings.ts";
import { dtypeInfo, isInteger } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, need } from "../../composer.ts";
import type { Expansion, Expansions } from "../../expansion.ts";

/** By differences. A product of matrices would cancel to noise for the nearest points, which are those that matter. */
const cDist: Expansion = (g, [a, b], { attributes }) => {
  const differences = g.minus(g.unsqueeze(a, 2), g.transpose(b, [1, 0]));
  const sums = g.reduce("Sum", g.times(differences, differences), [1], false);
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
