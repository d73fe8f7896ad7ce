import { elementCount, type Tensor } from "../../tensor/index.ts";
import { numberData, splitAtAxis } from "../strided.ts";

/** Replaces a line of values in place. */
export type LineFunction = (line: Float64Array) => void;

/** Shifts the line so that its largest value is 0, which keeps every exponential from overflowing. */
function subtractLargest(line: Float64Array): void {
  let largest = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < line.length; i++) largest = Math.max(largest, line[i]);
  for (let i = 0; i < line.length; i++) line[i] -= largest;
}

export function softmax(line: Float64Array): void {
  subtractLargest(line);
  let sum = 0;
  for (let i = 0; i < line.length; i++) {
    line[i] = Math.exp(line[i]);
    sum += line[i];
  }
  for (let i = 0; i < line.length; i++) line[i] /= sum;
}

export function logSoftmax(line: Float64Array): void {
  subtractLargest(line);
  const logSum = Math.log(line.reduce((sum, x) => sum + Math.exp(x), 0));
  for (let i = 0; i < line.length; i++) line[i] -= logSum;
}

export function hardmax(line: Float64Array): void {
  let best = 0;
  for (let i = 1; i < line.length; i++) if (!(line[i] <= line[best] || Number.isNaN(line[best]))) best = i;
  line.fill(0)[best] = 1;
}

/** Applies a function to each line along `axis`. Before opset 13, a line took in all the later axes too. */
export function mapLines(x: Tensor, y: Tensor, axis: number, opset: number, apply: LineFunction): Tensor {
  const [source, target] = [numberData(x), numberData(y)];
  if (source.length === 0) return y;
  const [, size, inner] =
    opset < 13 ? [0, elementCount(x.dims.slice(axis)), 1] : splitAtAxis(x.dims, axis < 0 ? axis + x.dims.length : axis);
  const line = new Float64Array(size);
  for (let block = 0; block < source.length; block += size * inner) {
    for (let start = block; start < block + inner; start++) {
      for (let i = 0; i < size; i++) line[i] = source[start + i * inner];
      apply(line);
      for (let i = 0; i < size; i++) target[start + i * inner] = line[i];
    }
  }
  return y;
}

export function logCumSumExp(line: Float64Array): void {
  for (let i = 1; i < line.length; i++) {
    // Equal infinities are no distance apart, though their difference is NaN.
    const distance = line[i - 1] === line[i] ? 0 : Math.abs(line[i - 1] - line[i]);
    line[i] = Math.max(line[i - 1], line[i]) + Math.log1p(Math.exp(-distance));
  }
}
