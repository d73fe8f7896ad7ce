import { type DType, integerRange, isFloat } from "../../tensor/index.ts";
import { maximum, minimum } from "../elementwise/arithmetic.ts";

/** Folds the elements that make one result. It may overwrite them. */
export interface Reducer {
  readonly real: (line: Float64Array, dtype: DType) => number;
  /** For integers. Without it they go through doubles, and the result is truncated. */
  readonly exact?: (line: BigInt64Array, dtype: DType) => bigint;
}

const LONGEST_PLAIN_SUM = 64;

/** Adds by halves, so that the error grows with the logarithm of the length. */
function sumOf(line: Float64Array, start = 0, end = line.length): number {
  if (end - start > LONGEST_PLAIN_SUM) {
    const middle = start + Math.floor((end - start) / 2);
    return sumOf(line, start, middle) + sumOf(line, middle, end);
  }
  let sum = 0;
  for (let i = start; i < end; i++) sum += line[i];
  return sum;
}

function sumOver(line: Float64Array, term: (x: number) => number): number {
  for (let i = 0; i < line.length; i++) line[i] = term(line[i]);
  return sumOf(line);
}

function largestOf(line: Float64Array, dtype: DType): number {
  return line.reduce((a, b) => Math.max(a, b), isFloat(dtype) ? Number.NEGATIVE_INFINITY : 0);
}

function logSumExp(line: Float64Array): number {
  const largest = largestOf(line, "float64");
  return Number.isFinite(largest) ? largest + Math.log(sumOver(line, (x) => Math.exp(x - largest))) : largest;
}

const square = (x: number): number => x * x;
const exactSum = (line: BigInt64Array): bigint => line.reduce((a, b) => a + b, 0n);

/** With no elements, each gives its identity: an extreme of the dtype for Min and Max. */
export const reducers: Readonly<Record<string, Reducer>> = {
  ReduceSum: { real: (line) => sumOf(line), exact: exactSum },
  ReduceMean: {
    real: (line) => sumOf(line) / line.length,
    exact: (line) => exactSum(line) / BigInt(line.length || 1),
  },
  ReduceProd: {
    real: (line) => line.reduce((a, b) => a * b, 1),
    exact: (line) => line.reduce((a, b) => BigInt.asIntN(64, a * b), 1n),
  },
  ReduceMax: {
    real: largestOf,
    exact: (line, dtype) => line.reduce(maximum.bigint, integerRange(dtype)[0]),
  },
  ReduceMin: {
    real: (line, dtype) => line.reduce((a, b) => Math.min(a, b), isFloat(dtype) ? Number.POSITIVE_INFINITY : 1),
    exact: (line, dtype) => line.reduce(minimum.bigint, integerRange(dtype)[1]),
  },
  ReduceL1: { real: (line) => sumOver(line, Math.abs), exact: (line) => exactSum(line.map((x) => (x < 0n ? -x : x))) },
  ReduceSumSquare: { real: (line) => sumOver(line, square), exact: (line) => exactSum(line.map((x) => x * x)) },
  ReduceL2: { real: (line) => Math.sqrt(sumOver(line, square)) },
  ReduceLogSum: { real: (line) => Math.log(sumOf(line)) },
  ReduceLogSumExp: { real: logSumExp },
};
