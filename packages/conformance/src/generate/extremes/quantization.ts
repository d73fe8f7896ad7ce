import { type DType, dtypeInfo, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { gather, pad, reshape, slice, split, transpose } from "../movement.ts";
import type { Interval } from "../random.ts";
import { reduce } from "../reductions.ts";
import { dimsOf, type Generator, type Generators, type Layer, type Sketch } from "../sketch.ts";
import { averagePool, globalPool, imageDims, maxPool, resize, slidingWindow } from "../windows.ts";

interface Quantization {
  readonly dtype: DType;
  /** The scale, and perhaps the zero point. */
  readonly parameters: readonly (GraphValue | undefined)[];
  readonly attributes: { readonly axis?: number; readonly block_size?: number };
}

function wholeRange(dtype: DType): Interval {
  const { bits, kind } = dtypeInfo[dtype];
  return kind === "int" ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
}

/** The zero point is absent, at an end of its dtype or anywhere, and a scale is now and then negative. */
function quantization(s: Sketch, dtype: DType, span: number, dims: readonly number[] = []): Quantization {
  const { random } = s;
  const [least, most] = wholeRange(dtype);
  const step = ((random.chance(0.05) ? -1 : 1) * span) / (most - least);
  const zeros = random.pick<Interval>([
    [least, most],
    [least, most],
    [least, least],
    [most, most],
    [0, 0],
  ]);
  const zero = s.maybe(() => s.weight(dtype, dims, zeros), 0.85);
  return { dtype, parameters: [s.weight("float32", dims, [step, 2 * step]), zero], attributes: {} };
}

const byteDType = ({ random }: Sketch): DType => random.pick(["uint8", "int8"]);

function dequantize(s: Sketch, x: GraphValue, { parameters, attributes }: Quantization): GraphValue {
  return s.op("DequantizeLinear", [x, ...parameters], attributes);
}

function quantize(s: Sketch, x: GraphValue, { dtype, parameters, attributes }: Quantization): GraphValue {
  s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
  const output_dtype = parameters[1] || dtype === "uint8" ? undefined : dtypeInfo[dtype].code;
  return s.op("QuantizeLinear", [x, ...parameters], { ...attributes, output_dtype });
}

function dequantizedInput(s: Sketch, dims: readonly number[], how = quantization(s, byteDType(s), 4)): GraphValue {
  return dequantize(s, s.input(how.dtype, dims, wholeRange(how.dtype)), how);
}

/** For the whole tensor, along any axis, or in blocks. */
function weightQuantization(s: Sketch, dims: readonly number[], usualAxis: number): Quantization {
  const { random } = s;
  const dtype = random.pick(["int8", "int8", "int8", "uint8", "uint8", "int4", "uint4", "int16"]);
  const axis = random.chance(0.7) ? usualAxis : random.axis(dims.length);
  const size = dims.at(axis) ?? 1;
  if (random.chance(0.4)) return quantization(s, dtype, 0.3);
  if (random.chance(0.7)) return { ...quantization(s, dtype, 0.3, [size]), attributes: { axis } };
  const [blocked, block_size] = [random.chance(0.7) ? 0 : axis, random.pick([2, 16, 32])];
  const blocks = dims.with(blocked, Math.ceil((dims.at(blocked) ?? 1) / block_size));
  return { ...quantization(s, dtype, 0.3, blocks), attributes: { axis: blocked, block_size } };
}

/** The operands of a layer with weights. The bias has the product of their scales, as usual, or one of its own. */
function layerOperands(s: Sketch, xDims: readonly number[], wDims: readonly number[], axis: number): GraphValue[] {
  const [ofX, ofW] = [quantization(s, byteDType(s), 4), weightQuantization(s, wDims, axis)];
  const [xScale, wScale] = [ofX, ofW].map(({ parameters }) => parameters[0]?.constant?.tensor.data as Float32Array);
  const fits = wScale.length === 1 || wScale.length === wDims[axis];
  const factor = s.random.pick([1, 1, 1.01, 3, 0.2]);
  const scales = fits ? Array.from(wScale, (scale) => scale * xScale[0] * factor) : [1e-4];
  const scale = s.constant(tensorOf("float32", scales.length > 1 ? [scales.length] : [], scales));
  const zero = s.maybe(() => s.weight("int32", dimsOf(scale), [0, 0]));
  const bias = s.op("DequantizeLinear", [s.weight("int32", [wDims[axis]], [-9000, 9000]), scale, zero], { axis: 0 });
  const x = s.random.chance(0.8) ? dequantizedInput(s, xDims, ofX) : s.input("float32", xDims);
  const w = dequantize(s, s.operand(ofW.dtype, wDims, wholeRange(ofW.dtype)), ofW);
  return [
    s.random.chance(0.8) ? x : s.op("Reshape", [s.op("Flatten", [x]), s.ints(xDims)]),
    s.random.chance(0.9) ? w : s.weight("float32", wDims, [-0.3, 0.3]),
    s.random.chance(0.7) ? bias : s.weight("float32", [wDims[axis]]),
  ];
}

function convolution(s: Sketch): GraphValue {
  const dims = imageDims(s, s.random.pick([1, 2, 2]), s.random.size(8));
  const [window, filters] = [slidingWindow(s, dims.slice(2)), s.random.size(8)];
  if (s.random.chance(0.15))
    return s.op("ConvTranspose", layerOperands(s, dims, [dims[1], filters, ...window.kernel_shape], 1));
  const group = s.random.chance(0.3) ? dims[1] : 1;
  const operands = layerOperands(s, dims, [group > 1 ? group : filters, dims[1] / group, ...window.kernel_shape], 0);
  return s.op("Conv", operands.slice(0, s.random.chance(0.8) ? 3 : 2), { ...window, group });
}

function product(s: Sketch): GraphValue {
  const { random } = s;
  const [rows, depth] = [random.size(9), random.pick([3, 16, 32, 40, 64])];
  const columns = random.chance(0.3) ? depth : random.size();
  if (random.chance()) {
    const [x, w, bias] = layerOperands(s, random.chance() ? [rows, depth] : [2, rows, depth], [depth, columns], 1);
    return random.chance(0.7) ? s.op("Add", [s.op("MatMul", [x, w]), bias]) : s.op("MatMul", [x, w]);
  }
  const transB = random.chance();
  const operands = layerOperands(s, [rows, depth], transB ? [columns, depth] : [depth, columns], transB ? 0 : 1);
  const [x, w, bias] = operands;
  if (transB && random.chance()) return s.op("Add", [s.op("MatMul", [x, s.op("Transpose", [w])]), bias]);
  return s.op("Gemm", operands, { transB, alpha: s.maybe(() => 0.5, 0.3), beta: s.maybe(() => 2, 0.2) });
}

function clamp(s: Sketch, x: GraphValue): GraphValue {
  if (s.random.chance()) return s.op("Relu", [x]);
  return s.op("Clip", [x, s.scalar("float32", s.random.pick([0, -1, -9])), s.scalar("float32", s.random.pick([1, 6]))]);
}

function requantized(layer: (s: Sketch) => GraphValue): Generator {
  return (s) => {
    const y = layer(s);
    const activated = s.random.chance(0.3) ? clamp(s, y) : y;
    return s.random.chance(0.2) ? activated : quantize(s, activated, quantization(s, byteDType(s), 8));
  };
}

const MOVERS: readonly Layer[] = [
  transpose,
  reshape,
  slice,
  gather,
  pad,
  maxPool,
  resize,
  clamp,
  (s, x) => split(s, x)[0],
  (s, x) => reduce(s, x, "Max Min"),
  (s, x) => s.op("Unsqueeze", [x, s.ints([s.random.axis(5)])]),
  (s, x) => s.op("Flatten", [x], { axis: s.random.axis(4) }),
  (s, x) => s.op("Expand", [x, s.ints([2, ...dimsOf(x)])]),
  (s, x) => s.op(s.random.pick(["Abs", "Identity"]), [x]),
  (s, x) => s.node("TopK", [x, s.ints([1])], {}, 2).outputs[0],
];

/** Operators that an optimiser runs on the integers themselves, most readily where both sides are quantized alike. */
function moved(s: Sketch): GraphValue {
  const dims = imageDims(s, 2, s.random.size(6));
  const whole = quantization(s, byteDType(s), 4);
  const perChannel = s.maybe(() => ({ ...quantization(s, whole.dtype, 4, [dims[1]]), attributes: { axis: 1 } }), 0.2);
  const x = s.random.chance(0.85) ? dequantizedInput(s, dims, perChannel ?? whole) : s.input("float32", dims);
  const y = s.random.pick(MOVERS)(s, x);
  if (s.random.chance(0.25)) return y;
  return quantize(s, y, s.random.chance(0.7) ? whole : quantization(s, byteDType(s), 4));
}

/** Operators that have an integer kernel of their own. */
function computed(s: Sketch): GraphValue {
  const { random } = s;
  const [dims, dtype] = [imageDims(s, 2, random.size(6)), byteDType(s)];
  const operand = (sizes: readonly number[] = dims): GraphValue =>
    dequantizedInput(s, sizes, quantization(s, random.chance(0.9) ? dtype : byteDType(s), 4));
  const x = operand();
  const y = random.pick([
    () => s.op(random.pick(["Add", "Mul", "Sub"]), [x, operand(random.narrowed(dims))]),
    () => s.op(random.pick(["Sigmoid", "LeakyRelu", "Tanh"]), [x]),
    () => s.op("Softmax", [x], { axis: random.axis(4) }),
    () => s.op("Concat", [x, operand()], { axis: random.axis(4) }),
    () => s.op("Where", [s.input("bool", dims), x, random.chance() ? operand() : s.weight("float32", [])]),
    () => s.op("MatMul", [x, operand([dims[3], random.size(9)])]),
    () => averagePool(s, x),
    () => globalPool(s, x),
  ])();
  return quantize(s, y, quantization(s, dtype, random.pick([1, 4, 8])));
}

/** Probabilities as quantizers store them, some of them all but 1. */
function probabilities(s: Sketch): GraphValue {
  const { random } = s;
  const dtype = byteDType(s);
  const scores = dequantizedInput(
    s,
    random.ints(random.int(1, 3), 1, 5),
    quantization(s, dtype, random.pick([4, 100])),
  );
  const parameters = [s.scalar("float32", 1 / random.pick([255, 256])), s.scalar(dtype, wholeRange(dtype)[0])];
  const y = s.op("Softmax", [scores], { axis: random.axis(dimsOf(scores).length) });
  return quantize(s, y, { dtype, parameters, attributes: {} });
}

/** Each pair rounds and clamps in its own way, so none may go. Steps of a power of two keep every rounding exact. */
function repeated(s: Sketch): GraphValue {
  const dtype = byteDType(s);
  return range(s.random.int(2, 3)).reduce((x) => {
    const parameters = [s.scalar("float32", 2 ** s.random.int(-7, -2)), s.weight(dtype, [], wholeRange(dtype))];
    const how = { dtype, parameters, attributes: {} };
    return dequantize(s, quantize(s, x, how), how);
  }, s.input("float32"));
}

export const quantizationGenerators: Generators = {
  AwkwardQdqConv: requantized(convolution),
  AwkwardQdqProduct: requantized(product),
  AwkwardQdqMovement: moved,
  AwkwardQdqOther: computed,
  AwkwardQdqSoftmax: probabilities,
  AwkwardQdqPairs: repeated,
};
