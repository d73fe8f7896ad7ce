import { quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, inputValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, elementCount, isFixed, tensorType } from "../../tensor/index.ts";
import { windowedDims } from "../convolution/window.ts";
import type { RuleContext, ShapeRule } from "../definition.ts";
import {
  badAttribute,
  broadcastDims,
  dimsOfRank,
  expectDim,
  mismatch,
  multiplyDims,
  range,
  resolveAxis,
} from "../dims.ts";
import { checkBroadcastsTo, checkSingle } from "../elementwise/rules.ts";
import { gemmDims } from "../linear/rules.ts";
import { concatenatedDims } from "../movement/concat.ts";
import { checkDims, dimsOfLeastRank, positiveInt } from "../operand-checks.ts";
import { checkPerChannel, quantizedMatMulDims } from "../quantization/rules.ts";
import { recurrentRule } from "../recurrent/rule.ts";

/** Checks that all the inputs but those at `operands` are single scales and zero points. */
function checkParameters(node: RuleContext, operands: readonly number[]): void {
  node.inputs.filter((_, i) => !operands.includes(i)).forEach(checkSingle);
}

/** The rule of a QLinear operator whose operands, the inputs at `operands`, broadcast together. */
export function qLinearRule(...operands: number[]): ShapeRule {
  return (node) => {
    checkParameters(node, operands);
    const values = operands.map((index) => node.input(index));
    return [tensorFact(values[values.length - 1].dtype, values.map(({ dims }) => dims).reduce(broadcastDims))];
  };
}

export function qLinearSoftmaxRule(node: RuleContext): readonly Fact[] {
  const { dims } = node.input(0);
  if (dims !== null) resolveAxis(node.attributes.int("axis"), dims.length);
  return qLinearRule(0)(node);
}

export function qLinearPoolRule(node: RuleContext): Fact[] {
  checkParameters(node, [0]);
  const [x, kernel] = [node.input(0), node.attributes.optionalInts("kernel_shape")];
  const dims = kernel === undefined ? dimsOfLeastRank(x, 3) : dimsOfRank(x, kernel.length + 2);
  if (dims === null) return [tensorFact(x.dtype, null)];
  const first = node.attributes.flag("channels_last") ? 1 : 2;
  const plane = dims.slice(first, first + dims.length - 2);
  const pooled = kernel === undefined ? plane.map(() => 1) : windowedDims("pool", node.attributes, plane, kernel);
  return [tensorFact(x.dtype, dims.toSpliced(first, plane.length, ...pooled))];
}

/** After the output's scale and zero point, QLinearConcat's inputs come in threes. */
export function concatOperands(inputCount: number): number[] {
  return range(Math.ceil((inputCount - 2) / 3)).map((part) => 2 + 3 * part);
}

export function qLinearConcatRule(node: RuleContext): Fact[] {
  const operands = concatOperands(node.inputs.length);
  checkParameters(node, operands);
  const parts = operands.map((index) => node.input(index));
  return [tensorFact(node.input(1).dtype, concatenatedDims(parts, node.attributes.int("axis")))];
}

export function qGemmRule(node: RuleContext): Fact[] {
  const dims = gemmDims(node.attributes, node.input(0), node.input(3), node.inputs[6]);
  checkParameters(node, [0, 3, 4, 5, 6]);
  for (const index of [4, 5]) checkPerChannel(node.input(index), dims[1]);
  if (node.inputs[8] !== undefined) node.input(7);
  return [tensorFact(node.inputs[8] === undefined ? "float32" : node.inputs[8].dtype, dims)];
}

export function dynamicProductRule(node: RuleContext): Fact[] {
  const dims = quantizedMatMulDims(node, [0], [1, 2, 3]);
  checkBroadcastsTo(node.inputs[4], dims);
  return [tensorFact(node.input(2).dtype, dims)];
}

/** Both of MatMulIntegerToFloat's scales broadcast to the product, since the fusion that makes it may swap them. */
export function floatProductRule(node: RuleContext): Fact[] {
  const dims = quantizedMatMulDims(node, [0, 4], [1, 5]);
  for (const scale of [node.input(2), node.input(3)]) {
    if (!scale.dims?.every((dim) => dim === 1)) checkBroadcastsTo(scale, dims);
  }
  checkBroadcastsTo(node.inputs[6], dims);
  return [tensorFact(node.input(2).dtype, dims)];
}

/** An LSTM whose two matrices are transposed. */
export function quantizedLstmRule(node: RuleContext): Fact[] {
  const inputs = node.inputs.slice(0, 8).map((input, i) => {
    if (input === undefined || (i !== 1 && i !== 2)) return input;
    const [directions, columns, rows] = dimsOfRank(input, 3);
    for (const parameter of [node.input(6 + 2 * i), node.input(7 + 2 * i)]) {
      checkDims(parameter, parameter.dims?.length === 1 ? [directions] : [directions, rows]);
    }
    return inputValue(input.name, tensorType("float32", [directions, rows, columns]));
  });
  return recurrentRule(Object.create(node, { inputs: { value: inputs } }));
}

function bitWidth(node: RuleContext): number {
  const bits = node.attributes.int("bits");
  return [2, 4, 8].includes(bits) ? bits : badAttribute(`the attribute "bits" is ${bits}, expected 2, 4 or 8.`);
}

/** Exporters give packed operands with and without their axes, so only the count is checked. */
function checkCount(value: GraphValue | undefined, expected: number): void {
  if (value === undefined || !isFixed(value.dims) || elementCount(value.dims) === expected) return;
  mismatch(`${quote(value.name)} has ${elementCount(value.dims)} elements, expected ${expected}.`);
}

export function matMulNBitsRule(node: RuleContext): Fact[] {
  const [a, [, packed, scales, zeroPoints, groups, bias]] = [node.input(0), node.inputs];
  const [depth, columns, blockSize] = ["K", "N", "block_size"].map((name) => positiveInt(node.attributes, name));
  const [blocks, bits] = [Math.ceil(depth / blockSize), bitWidth(node)];
  const dims = dimsOfLeastRank(a, 1);
  expectDim(a, -1, depth, 'like the attribute "K"');
  checkDims(bias, [columns]);
  // Weights without elements stand for a projection that was left out.
  if (!node.attributes.flag("weight_prepacked") && !packed?.dims?.includes(0)) {
    checkCount(packed, (columns * blocks * blockSize * bits) / 8);
    checkCount(scales, columns * blocks);
    if (zeroPoints?.dtype)
      checkCount(zeroPoints, columns * (zeroPoints.dtype === "uint8" ? Math.ceil((blocks * bits) / 8) : blocks));
    if (groups?.dims?.[0] !== blocks * blockSize) checkCount(groups, depth);
  }
  return [tensorFact(a.dtype, dims?.with(-1, columns) ?? null)];
}

export function gatherBlockQuantizedRule(node: RuleContext): Fact[] {
  const [data, indices, scales] = [0, 1, 2].map((index) => node.input(index));
  if (data.dims === null || data.dtype === null || indices.dims === null) return [tensorFact(scales.dtype, null)];
  const perByte = data.dtype === "uint8" ? 8 / bitWidth(node) : 1;
  const dims = data.dims.with(-1, multiplyDims(dimsOfLeastRank(data, 1)?.at(-1) ?? null, perByte));
  const [gathered, blocked] = ["gather_axis", "quantize_axis"].map((name) =>
    resolveAxis(node.attributes.int(name), dims.length),
  );
  const divided = (list: Dims, axis: number, divisor: Dim): Dims => {
    const size = list.at(axis);
    return list.with(axis, typeof size === "number" && typeof divisor === "number" ? Math.ceil(size / divisor) : null);
  };
  const blockSize =
    node.attributes.int("block_size") === 0 ? dims[blocked] : positiveInt(node.attributes, "block_size");
  const blocks = divided(dims, blocked, blockSize);
  checkBroadcastsTo(scales, blocks, dimsOfRank(scales, dims.length));
  checkDims(node.inputs[3], divided(blocks, -1, perByte));
  return [tensorFact(scales.dtype, dims.toSpliced(gathered, 1, ...indices.dims))];
}
