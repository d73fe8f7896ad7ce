import { isFloat, type Tensor } from "../../tensor/index.ts";
import { convolve } from "../convolution/conv.kernel.ts";
import type { KernelContext } from "../definition.ts";
import { broadcastDims } from "../dims.ts";
import { mapElements, zipElements } from "../elementwise/map.ts";
import { matMul } from "../linear/matmul.kernel.ts";
import { numberData } from "../strided.ts";
import { type Quantized, quantizedInput, quantizer } from "./linear.kernel.ts";

/** Views a vector of parameters so that it broadcasts along the axis that has `trailing` axes after it. */
export function alongAxis(parameter: Tensor, trailing: number): Tensor {
  if (parameter.data.length === 1) return { ...parameter, dims: [] };
  return parameter.dims.length === 1
    ? { ...parameter, dims: [...parameter.dims, ...new Array<number>(trailing).fill(1)] }
    : parameter;
}

/** Codes less their zero points, as floats: products of these add up exactly in doubles. */
export function centred(node: KernelContext, codes: Tensor, zeroPoint: Tensor | undefined, trailing = 0): Tensor {
  const result = node.allocate("float32", codes.dims);
  if (zeroPoint === undefined) return mapElements(codes, result, Number);
  return zipElements(codes, alongAxis(zeroPoint, trailing), result, (code: number, zero: number) => code - zero);
}

/** Sums of products of codes, and the scales, which broadcast to them, that make them real values. */
export interface ScaledSums {
  readonly sums: Tensor;
  readonly scales: Tensor;
}

export function quantizedMatMul(node: KernelContext, a: Quantized, b: Quantized, dims: readonly number[]): ScaledSums {
  const sums = node.allocate(isFloat(a.codes.dtype) || isFloat(b.codes.dtype) ? "float64" : "int32", dims);
  matMul(centred(node, a.codes, a.zeroPoint, 1), centred(node, b.codes, b.zeroPoint), sums);
  // A vector operand leaves an axis out of the result, and so out of the other operand's scales.
  const dropping = (scale: Tensor, axis: number, other: Tensor): Tensor =>
    other.dims.length === 1 && scale.dims.length > 1 ? { ...scale, dims: scale.dims.toSpliced(axis, 1) } : scale;
  const [rows, columns] = [dropping(alongAxis(a.scale, 1), -1, b.codes), dropping(alongAxis(b.scale, 0), -2, a.codes)];
  const scales = node.allocate("float32", broadcastDims(rows.dims, columns.dims) as number[]);
  return { sums, scales: zipElements(rows, columns, scales, (x: number, y: number) => x * y) };
}

/**
 * Quantizes sums into the node's output, whose scale and zero point are the inputs from `index`. The arithmetic is
 * float32, in onnxruntime's order, since that decides the ties.
 */
export function requantize(node: KernelContext, { sums, scales }: ScaledSums, index: number): Tensor[] {
  const y = node.output(0);
  const [scale, zeroPoint] = [index, index + 1].map((i) => numberData(node.tensor(i))[0]);
  const quantize = quantizer(y.dtype);
  const convert = (sum: number, from: number): number =>
    quantize(Math.fround(Math.fround(sum) * Math.fround(from / scale)), zeroPoint);
  return [zipElements(sums, scales, y, convert)];
}

export function matMulInteger(node: KernelContext): Tensor[] {
  const a = centred(node, node.tensor(0), node.optionalTensor(2), 1);
  return [matMul(a, centred(node, node.tensor(1), node.optionalTensor(3)), node.output(0))];
}

export function qLinearMatMul(node: KernelContext): Tensor[] {
  return requantize(
    node,
    quantizedMatMul(node, quantizedInput(node, 0), quantizedInput(node, 3), node.outputDims(0)),
    6,
  );
}

type Codes = Omit<Quantized, "scale">;

function convolveCodes(node: KernelContext, input: Codes, filters: Codes, bias?: Tensor): Tensor {
  const sums = node.allocate("int32", node.outputDims(0));
  const x = centred(node, input.codes, input.zeroPoint);
  const weights = centred(node, filters.codes, filters.zeroPoint, filters.codes.dims.length - 1);
  convolve({ attributes: node.attributes, x, weights, bias }, numberData(sums));
  return sums;
}

export function convInteger(node: KernelContext): Tensor[] {
  const [x, weights] = [0, 1].map((i) => ({ codes: node.tensor(i), zeroPoint: node.optionalTensor(i + 2) }));
  return [convolveCodes(node, x, weights)];
}

export function qLinearConv(node: KernelContext): Tensor[] {
  const [x, weights] = [quantizedInput(node, 0), quantizedInput(node, 3)];
  const sums = convolveCodes(node, x, weights, node.optionalTensor(8));
  const perFilter = alongAxis(weights.scale, sums.dims.length - 2);
  const [inputScale] = numberData(x.scale);
  const scales = mapElements(
    perFilter,
    node.allocate("float32", perFilter.dims),
    (scale: number) => inputScale * scale,
  );
  return requantize(node, { sums, scales }, 6);
}
