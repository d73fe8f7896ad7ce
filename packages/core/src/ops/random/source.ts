/** Draws a number from 0 up to, but not including, 1. */
export type RandomSource = () => number;

const WORD = 1n << 64n;
const GOLDEN_RATIO = 0x9e3779b97f4a7c15n;

/** SplitMix64 for a seed, so that a seeded node gives the same values in every run and on every machine. */
export function randomSource(seed: number | undefined): RandomSource {
  if (seed === undefined) return Math.random;
  let [state] = new BigUint64Array(Float64Array.of(seed).buffer);
  return () => {
    state = (state + GOLDEN_RATIO) % WORD;
    let mixed = ((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n) % WORD;
    mixed = ((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn) % WORD;
    return Number((mixed ^ (mixed >> 31n)) >> 11n) / 2 ** 53;
  };
}
