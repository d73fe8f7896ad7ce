import type { DimsOfInputs } from "./padded-graph.ts";

/** Gives a size its capacity. The same size again leaves the axis unpadded. */
type Ladder = (size: number) => number;

const above = (size: number, step: number): number => (Math.floor(size / step) + 1) * step;
const octaveOf = (size: number): number => 2 ** Math.floor(Math.log2(size));
const inQuarterOctaves: Ladder = (size) => above(size, Math.max(octaveOf(size) / 4, 4));

/** From the roomiest, which suits a key-value cache, to one that leaves a small batch as it is. */
const LADDERS: readonly Ladder[] = [
  (size) => Math.max(2 * octaveOf(size), 64),
  inQuarterOctaves,
  (size) => (size > 8 ? inQuarterOctaves(size) : size),
];

/**
 * The capacities worth trying for inputs of these dims. Only axes that have varied are padded, and never one of size 0
 * or 1, for which a model may do something else.
 */
export function capacitiesFor(dims: DimsOfInputs, hasVaried: (input: number, axis: number) => boolean): number[][][] {
  const isPadded = (input: number, axis: number): boolean => dims[input][axis] > 1 && hasVaried(input, axis);
  const sizes = [...new Set(dims.flatMap((each, input) => each.filter((_, axis) => isPadded(input, axis))))];
  sizes.sort((a, b) => a - b);
  const choices = LADDERS.map((ladder) => {
    const capacities = new Map<number, number>();
    const capacityOf = (size: number): number => capacities.get(size) ?? size;
    for (const size of sizes) {
      // An attention mask is as long as the cache and the new tokens together, and so must their capacities be.
      const part = sizes.findLast((each) => size - each === 1 || sizes.includes(size - each));
      capacities.set(size, part === undefined ? ladder(size) : capacityOf(part) + capacityOf(size - part));
    }
    return dims.map((each, input) => each.map((size, axis) => (isPadded(input, axis) ? capacityOf(size) : size)));
  });
  const keys = [dims, ...choices].map((choice) => JSON.stringify(choice));
  return choices.filter((_, i) => keys.indexOf(keys[i + 1]) === i + 1);
}
