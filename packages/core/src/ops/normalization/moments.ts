import { elementCount, type Tensor } from "../../tensor/index.ts";
import { doubles } from "../doubles.ts";
import { broadcastStrides, forEachRow, numberData } from "../strided.ts";

/** Elements in double precision, under whichever dims line them up with another operand's. */
export interface Operand {
  readonly dims: readonly number[];
  readonly data: Float64Array;
}

export const ZERO: Operand = { dims: [], data: Float64Array.of(0) };
export const ONE: Operand = { dims: [], data: Float64Array.of(1) };

export function operand(tensor: Tensor, dims: readonly number[] = tensor.dims): Operand {
  return { dims, data: doubles(tensor) };
}

export function mapOperand({ dims, data }: Operand, map: (value: number) => number): Operand {
  return { dims, data: data.map(map) };
}

function stridesWithin(x: Operand, others: readonly Operand[]): { strides: number[][]; steps: number[] } {
  const strides = others.map(({ dims }) => broadcastStrides(dims, x.dims.length));
  return { strides, steps: strides.map((list) => list.at(-1) ?? 0) };
}

/** The mean of `x - centre`, or of its square, along each axis on which `dims` is 1. */
function moment(x: Operand, dims: readonly number[], centre: Operand, power: 1 | 2): Operand {
  const sums = { dims, data: new Float64Array(elementCount(dims)) };
  const { strides, steps } = stridesWithin(x, [sums, centre]);
  const length = x.dims.at(-1) ?? 1;
  forEachRow(x.dims, strides, (start, offsets) => {
    for (let i = 0; i < length; i++) {
      const deviation = x.data[start + i] - centre.data[offsets[1] + i * steps[1]];
      sums.data[offsets[0] + i * steps[0]] += power === 1 ? deviation : deviation * deviation;
    }
  });
  return mapOperand(sums, (sum) => sum / (x.data.length / sums.data.length));
}

export function meanSquare(x: Operand, dims: readonly number[]): Operand {
  return moment(x, dims, ZERO, 2);
}

/** Takes two passes, because the mean square less the squared mean cancels badly when the mean is large. */
export function moments(x: Operand, dims: readonly number[]): [mean: Operand, variance: Operand] {
  const mean = moment(x, dims, ZERO, 1);
  return [mean, moment(x, dims, mean, 2)];
}

export function inverseDeviation(variance: Operand, epsilon: number): Operand {
  return mapOperand(variance, (value) => 1 / Math.sqrt(value + epsilon));
}

export interface Standardization {
  readonly mean?: Operand;
  readonly inverse?: Operand;
  readonly scale?: Operand;
  readonly bias?: Operand | undefined;
}

/** Fills `output` with `(x - mean) * inverse * scale + bias`, each broadcast to `x`. */
export function standardize(x: Operand, terms: Standardization, output: Tensor): Tensor {
  const { mean = ZERO, inverse = ONE, scale = ONE, bias = ZERO } = terms;
  const { strides, steps } = stridesWithin(x, [mean, inverse, scale, bias]);
  const [meanStep, inverseStep, scaleStep, biasStep] = steps;
  const length = x.dims.at(-1) ?? 1;
  const y = numberData(output);
  forEachRow(x.dims, strides, (start, [meanAt, inverseAt, scaleAt, biasAt]) => {
    for (let i = 0; i < length; i++) {
      const standard =
        (x.data[start + i] - mean.data[meanAt + i * meanStep]) * inverse.data[inverseAt + i * inverseStep];
      y[start + i] = standard * scale.data[scaleAt + i * scaleStep] + bias.data[biasAt + i * biasStep];
    }
  });
  return output;
}
