import { range } from "@sardonyx/core/kit";
import type { Matrix } from "../../program/steps.ts";

/**
 * Along one axis, gives several outputs of a convolution for one multiplication by each input that they read:
 * `output · ((filter · taps) ⊙ (input · values)) / divisor`.
 */
export interface Transform {
  readonly input: Matrix;
  readonly filter: Matrix;
  readonly output: Matrix;
  readonly divisor: number;
}

/** Where the polynomials are evaluated, besides infinity. Later ones round worse. */
const POINTS = [0, 1, -1, 2, -2, 1 / 2, -1 / 2];

export const LONGEST_SPAN: number = POINTS.length + 1;

/** The coefficients of the polynomial with these roots, from the constant up. */
function polynomialWith(roots: readonly number[]): number[] {
  return roots.reduce((terms, root) => terms.concat(0).map((term, i) => (terms[i - 1] ?? 0) - root * term), [1]);
}

/** The construction of Toom and Cook, for `side` outputs of a filter of `taps`. */
export function transformOf(side: number, taps: number): Transform {
  const points = POINTS.slice(0, side + taps - 2);
  const others = (j: number): number[] => points.toSpliced(j, 1);
  const scales = points.map((point, j) => others(j).reduce((scale, other) => scale * (point - other), 1));
  const isLast = (i: number, length: number): number => Number(i === length - 1);
  return {
    input: [...points.map((_, j) => [...polynomialWith(others(j)), 0]), polynomialWith(points)],
    filter: [
      ...points.map((point, j) => range(taps).map((k) => point ** k / scales[j])),
      range(taps).map((k) => isLast(k, taps)),
    ],
    output: range(side).map((i) => [...points.map((point) => point ** i), isLast(i, side)]),
    divisor: 1,
  };
}

/** The same in whole numbers, for a span whose points are whole. */
export function wholeTransformOf(side: number, taps: number): Transform {
  const { input, filter, output } = transformOf(side, taps);
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-9;
  let divisor = 1;
  while (!filter.flat().every((entry) => isWhole(entry * divisor))) divisor++;
  // The last row has no denominator, so it would grow most. The output takes a part of its factor.
  const moved = divisor % 4 === 0 ? 4 : 1;
  const last = filter.length - 1;
  return {
    input,
    filter: filter.map((row, j) => row.map((entry) => Math.round((entry * divisor) / (j === last ? moved : 1)))),
    output: output.map((row) => row.with(last, row[last] * moved)),
    divisor,
  };
}

/** By how much a matrix can raise the largest magnitude. */
export function gainOf(matrix: Matrix): number {
  return Math.max(...matrix.map((row) => row.reduce((sum, entry) => sum + Math.abs(entry), 0)));
}
