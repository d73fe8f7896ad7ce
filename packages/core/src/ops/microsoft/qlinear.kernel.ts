import type { Tensor } from "../../tensor/index.ts";
import type { RealFunction } from "../activation/functions.ts";
import { mapLines, softmax } from "../activation/softmax.kernel.ts";
import { averagePool } from "../convolution/pool.kernel.ts";
import type { Kernel, KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { where } from "../elementwise/kernels.ts";
import { mapElements, zipElements } from "../elementwise/map.ts";
import { matMul } from "../linear/matmul.kernel.ts";
import { concatenate } from "../movement/concat.ts";
import { type Quantized, quantizeDynamically, quantizedInput, quantizer } from "../quantization/linear.kernel.ts";
import { alongAxis, centred, quantizedMatMul, requantize, type ScaledSums } from "../quantization/products.kernel.ts";
import { recurrent } from "../recurrent/recurrent.kernel.ts";
import { delegate, permuted } from "./delegate.kernel.ts";
import { plus } from "./fused.kernel.ts";
import { concatOperands } from "./quantized.ts";

const times = (a: number, b: number): number => a * b;

export function dequantized(node: KernelContext, { codes, scale, zeroPoint }: Quantized): Tensor {
  const values = centred(node, codes, zeroPoint);
  return zipElements(values, alongAxis(scale, 0), values, times);
}

function realInput(node: KernelContext, index: number): Tensor {
  return dequantized(node, quantizedInput(node, index));
}

function reals(node: KernelContext): Tensor {
  return node.allocate("float32", node.outputDims(0));
}

/** Quantizes real values into the node's output, whose scale and zero point are the inputs from `index`. */
function quantized(node: KernelContext, values: Tensor, index: number): Tensor[] {
  const y = node.output(0);
  const [scale, zeroPoint] = [Number(node.tensor(index).data[0]), node.numbers(index + 1)?.[0] ?? 0];
  const quantize = quantizer(y.dtype);
  return [mapElements(values, y, (value: number) => quantize(Math.fround(value / scale), zeroPoint))];
}

export function qLinearUnary(configure: (node: KernelContext) => RealFunction): Kernel {
  return (node) => quantized(node, mapElements(realInput(node, 0), reals(node), configure(node)), 3);
}

export function qLinearBinary(combine: (a: number, b: number) => number): Kernel {
  return (node) => quantized(node, zipElements(realInput(node, 0), realInput(node, 3), reals(node), combine), 6);
}

export function qLinearWhere(node: KernelContext): Tensor[] {
  const operands = [node.tensor(0), realInput(node, 1), realInput(node, 4)];
  return quantized(node, delegate(node, where, operands, [node.outputDims(0)])[0], 7);
}

export function qLinearSoftmax(node: KernelContext): Tensor[] {
  const [axis, opset] = [node.attributes.int("axis"), node.attributes.int("opset")];
  return quantized(node, mapLines(realInput(node, 0), reals(node), axis, opset, softmax), 3);
}

export function qLinearConcat(node: KernelContext): Tensor[] {
  const parts = concatOperands(node.inputs.length).map((index) => realInput(node, index));
  return quantized(node, concatenate(parts, node.attributes.int("axis"), reals(node)), 0);
}

export function qLinearPool(node: KernelContext): Tensor[] {
  const dims = node.outputDims(0);
  const rank = dims.length;
  const axes = node.attributes.flag("channels_last") ? [0, rank - 1, ...range(rank - 2, 1)] : range(rank);
  const [pooled] = delegate(
    node,
    averagePool,
    [permuted(node, realInput(node, 0), axes)],
    [axes.map((axis) => dims[axis])],
  );
  return quantized(
    node,
    permuted(
      node,
      pooled,
      range(rank).map((axis) => axes.indexOf(axis)),
    ),
    3,
  );
}

/** Makes real values of sums, and adds a bias if there is one. */
export function scaledInto({ sums, scales }: ScaledSums, bias: Tensor | undefined, target: Tensor): Tensor {
  return plus(zipElements(sums, scales, target, times), [bias], target);
}

export function qGemm(node: KernelContext): Tensor[] {
  const [a, b] = ["transA", "transB"].map((flag, side) => {
    const operand = quantizedInput(node, 3 * side);
    return { ...operand, codes: permuted(node, operand.codes, node.attributes.flag(flag) ? [1, 0] : [0, 1]) };
  });
  const product = quantizedMatMul(node, a, b, node.outputDims(0));
  const alpha = node.attributes.float("alpha");
  plus(product.sums, [node.optionalTensor(6)], product.sums);
  mapElements(product.scales, product.scales, (scale: number) => alpha * scale);
  return node.inputs[8] === undefined ? [scaledInto(product, undefined, node.output(0))] : requantize(node, product, 7);
}

export function matMulIntegerToFloat(node: KernelContext): Tensor[] {
  const [a, b] = [0, 1].map((side) => centred(node, node.tensor(side), node.optionalTensor(4 + side), 1 - side));
  const sums = matMul(a, b, node.allocate("float64", node.outputDims(0)));
  zipElements(sums, alongAxis(node.tensor(2), 0), sums, times);
  return [scaledInto({ sums, scales: alongAxis(node.tensor(3), 0) }, node.optionalTensor(6), node.output(0))];
}

export function dynamicQuantizeMatMul(node: KernelContext): Tensor[] {
  const product = quantizedMatMul(
    node,
    quantizeDynamically(node, node.tensor(0)),
    quantizedInput(node, 1),
    node.outputDims(0),
  );
  return [scaledInto(product, node.optionalTensor(4), node.output(0))];
}

/** Only the weights are quantized here. onnxruntime also rounds each step's input and state to 8 bits. */
export function dynamicQuantizeLstm(node: KernelContext): Tensor[] {
  const perDirection = (parameter: Tensor): Tensor => ({
    ...parameter,
    dims: [parameter.dims[0], 1, parameter.dims[1] ?? 1],
  });
  const inputs = range(8).map((i) => {
    if (i !== 1 && i !== 2) return node.optionalTensor(i);
    const [scale, zeroPoint] = [6 + 2 * i, 7 + 2 * i].map((index) => perDirection(node.tensor(index)));
    return permuted(node, dequantized(node, { codes: node.tensor(i), scale, zeroPoint }), [0, 2, 1]);
  });
  return delegate(
    node,
    recurrent,
    inputs,
    range(node.outputCount).map((i) => node.outputDims(i)),
  );
}
