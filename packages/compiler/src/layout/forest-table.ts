import type { TreeBranch, TreeEnsemble } from "@sardonyx/core/kit";
import { TREE_NODE_BYTES } from "../program/steps.ts";

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** The greatest float32 that is below `bound`, or at it if `includes`. NaN, which nothing is at most, if there is none. */
function greatestFloat(bound: number, includes: boolean): number {
  float[0] = bound;
  if (float[0] < bound || (includes && float[0] === bound) || Number.isNaN(bound)) return float[0];
  if (float[0] === 0) return -(2 ** -149);
  floatBits[0] += float[0] > 0 ? -1 : 1;
  return float[0];
}

/** Every test of a table is `value <= threshold`, which NaN fails, on a feature or on its negation. */
class TableWriter {
  /** For each node: its feature's place in bytes, its threshold's bits, and its links if the test fails and passes. */
  readonly words: number[];
  readonly #featureCount: number;

  constructor(branchCount: number, featureCount: number) {
    this.words = new Array(4 * branchCount).fill(0);
    this.#featureCount = featureCount;
  }

  /** Writes the tests that a branch takes. Its first is the node `at`. */
  branch(at: number, { feature, mode, threshold, members, missingIsTrue, ifTrue, ifFalse }: TreeBranch): void {
    const ifMissing = missingIsTrue || mode === "NEQ" ? ifTrue : ifFalse;
    const test = (sign: number, bound: number, includes: boolean, yes: number, no: number, node?: number): number => {
      const index = node ?? this.words.length / 4;
      float[0] = greatestFloat(sign * bound, includes);
      for (const [i, word] of [4 * (feature + (sign < 0 ? this.#featureCount : 0)), floatBits[0], no, yes].entries())
        this.words[4 * index + i] = word;
      return index;
    };
    if (/^[LG]/.test(mode) && !Number.isNaN(threshold)) {
      const [sign, includes] = [mode[0] === "L" ? 1 : -1, mode === "LEQ" || mode === "GTE"];
      // The opposite test sends NaN the other way.
      if (missingIsTrue) test(-sign, threshold, !includes, ifFalse, ifTrue, at);
      else test(sign, threshold, includes, ifTrue, ifFalse, at);
      return;
    }
    const [inside, outside] = mode === "NEQ" ? [ifFalse, ifTrue] : [ifTrue, ifFalse];
    const sorted = [...(members ?? [threshold])].filter((each) => !Number.isNaN(each)).sort((a, b) => a - b);
    const search = (from: number, to: number): number => {
      if (from === to) return outside;
      const middle = (from + to) >> 1;
      const atMost = test(-1, sorted[middle], true, inside, search(from, middle));
      return test(1, sorted[middle], true, atMost, search(middle + 1, to));
    };
    test(1, Infinity, true, search(0, sorted.length), ifMissing, at);
  }
}

/** The trees as one table of nodes, linked by their places in bytes. The leaves come last, and lead to themselves. */
export function forestTable({ roots, branches, leaves, featureCount }: TreeEnsemble): {
  words: Int32Array;
  roots: number[];
  leafStart: number;
} {
  const writer = new TableWriter(branches.length, featureCount);
  for (const [at, branch] of branches.entries()) writer.branch(at, branch);
  const tests = writer.words.length / 4;
  const placeOf = (link: number): number => TREE_NODE_BYTES * (link >= 0 ? link : tests + ~link);
  const words = new Int32Array(4 * (tests + leaves.length));
  for (const [i, word] of writer.words.entries()) words[i] = i % 4 < 2 ? word : placeOf(word);
  for (const leaf of leaves.keys()) words.fill(placeOf(~leaf), 4 * (tests + leaf) + 2, 4 * (tests + leaf + 1));
  return { words, roots: roots.map(placeOf), leafStart: placeOf(~0) };
}
