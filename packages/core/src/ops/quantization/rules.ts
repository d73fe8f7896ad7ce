import { fail, quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, type DType, dtypeFromCode, isFloat } from "../../tensor/index.ts";
import { convDims } from "../convolution/conv.ts";
import type { RuleContext } from "../definition.ts";
import { badAttribute, resolveAxis } from "../dims.ts";
import { checkBroadcastsTo, checkSingle } from "../elementwise/rules.ts";
import { matMulDims } from "../linear/rules.ts";
import { checkDims } from "../operand-checks.ts";

/** Whether a scale or zero point may hold one element, which then serves the whole tensor. */
function mayBeSingle({ dims }: GraphValue): boolean {
  return dims === null || dims.every((dim) => dim === 1 || typeof dim !== "number");
}

/** Checks a scale or zero point, if it is present, that has one element or a vector of `count`. */
export function checkPerChannel(parameter: GraphValue | undefined, count: Dim): void {
  if (parameter !== undefined && !mayBeSingle(parameter)) checkDims(parameter, [count]);
}

function checkGranularity(attributes: Attributes, { dims }: GraphValue, parameter: GraphValue | undefined): void {
  const blockSize = attributes.int("block_size", 0);
  if (blockSize < 0) badAttribute(`the attribute "block_size" is ${blockSize}, expected 0 or more.`);
  if (parameter === undefined || dims === null || mayBeSingle(parameter)) return;
  const axis = resolveAxis(attributes.int("axis", 1), dims.length);
  const size = dims[axis];
  checkDims(
    parameter,
    blockSize === 0 ? [size] : dims.with(axis, typeof size === "number" ? Math.ceil(size / blockSize) : null),
  );
}

function checkParameters(node: RuleContext): void {
  for (const parameter of node.inputs.slice(1)) checkGranularity(node.attributes, node.input(0), parameter);
}

/** The dtype that an attribute names, where 0 names none. */
export function statedDType(attributes: Attributes, name: string): DType | undefined {
  return attributes.flag(name) ? dtypeFromCode(attributes.int(name)) : undefined;
}

const QUANTIZED_DTYPE = /^(u?int(2|4|8|16)|float[468]e[2-5].*)$/;

export function quantizeRule(node: RuleContext): Fact[] {
  checkParameters(node);
  const [stated, zeroPoint] = [statedDType(node.attributes, "output_dtype"), node.inputs[2]];
  if (stated !== undefined && zeroPoint?.dtype && zeroPoint.dtype !== stated) {
    fail("InvalidDType", `${quote(zeroPoint.name)} is ${zeroPoint.dtype}, but "output_dtype" says ${stated}.`);
  }
  if (stated !== undefined && !QUANTIZED_DTYPE.test(stated)) {
    badAttribute(`the attribute "output_dtype" is ${stated}, which is not a quantized dtype.`);
  }
  if (zeroPoint?.dtype && !QUANTIZED_DTYPE.test(zeroPoint.dtype)) {
    fail("InvalidDType", `${quote(zeroPoint.name)} is ${zeroPoint.dtype}, which is not a quantized dtype.`);
  }
  return [tensorFact(stated ?? (zeroPoint === undefined ? "uint8" : zeroPoint.dtype), node.input(0).dims)];
}

export function dequantizeRule(node: RuleContext): Fact[] {
  checkParameters(node);
  const stated = statedDType(node.attributes, "output_dtype");
  if (stated !== undefined && !isFloat(stated))
    badAttribute(`the attribute "output_dtype" is ${stated}, expected a float.`);
  return [tensorFact(stated ?? node.input(1).dtype, node.input(0).dims)];
}

export function dynamicQuantizeRule(node: RuleContext): Fact[] {
  return [tensorFact("uint8", node.input(0).dims), tensorFact("float32", []), tensorFact("uint8", [])];
}

/** The inputs that hold a matrix operand and its scale and zero point, in any order after the first. */
type OperandIndices = readonly [operand: number, ...parameters: number[]];

/** The left operand's parameters may differ from row to row, and the right one's from column to column. */
export function quantizedMatMulDims(node: RuleContext, left: OperandIndices, right: OperandIndices): Dims | null {
  [left, right].forEach(([operand, ...parameters], side) => {
    const { dims } = node.input(operand);
    const shared = side === 0 ? -1 : -2;
    for (const parameter of parameters.map((index) => node.inputs[index])) {
      if (parameter === undefined || dims === null) continue;
      if (dims.length < 2) checkSingle(parameter);
      else if (parameter.dims?.length === 1) checkPerChannel(parameter, dims.at(side === 0 ? -2 : -1) ?? null);
      else checkBroadcastsTo(parameter, dims.with(shared, 1));
    }
  });
  return matMulDims(node.input(left[0]), node.input(right[0]));
}

export function matMulIntegerRule(node: RuleContext): Fact[] {
  return [tensorFact("int32", quantizedMatMulDims(node, [0, 2], [1, 3]))];
}

export function qLinearMatMulRule(node: RuleContext): Fact[] {
  node.inputs.slice(6).forEach(checkSingle);
  return [tensorFact(node.input(7).dtype, quantizedMatMulDims(node, [0, 1, 2], [3, 4, 5]))];
}

export function convIntegerRule(node: RuleContext): Fact[] {
  const weights = node.input(1);
  checkSingle(node.inputs[2]);
  checkPerChannel(node.inputs[3], weights.dims?.[0] ?? null);
  return [tensorFact("int32", convDims(node.attributes, node.input(0), weights))];
}

export function qLinearConvRule(node: RuleContext): Fact[] {
  const weights = node.input(3);
  for (const index of [1, 2, 6, 7]) checkSingle(node.input(index));
  for (const index of [4, 5]) checkPerChannel(node.input(index), weights.dims?.[0] ?? null);
  return [tensorFact(node.input(7).dtype, convDims(node.attributes, node.input(0), weights, node.inputs[8]))];
}
