import type { Limits } from "../../errors/index.ts";
import { type GraphValue, inputValue, type Node, type NodeSpec, weightValue } from "../../graph/index.ts";
import { createNode, evaluateNode, isPure, leastElements, multiplyAdds, operatorOf } from "../../ops/index.ts";
import { need } from "../../passes/composer.ts";
import { Constant, type DType, elementCount, isFixed, isTensor, type Tensor, tensorType } from "../../tensor/index.ts";
import { MOST_PINNED_ELEMENTS } from "../shape-inputs.ts";
import { dimsAt, type Point, type Traced, varies } from "./lengths.ts";

/** What a node makes at one point. */
export interface Measure {
  readonly outputs: readonly { readonly dtype: DType; readonly dims: readonly number[]; readonly tensor?: Tensor }[];
  readonly work: number;
}

/** Reading a weight from memory, or making an element, costs about as much as this many multiply-adds. */
const WORK_PER_WEIGHT = 6;
const WORK_PER_ELEMENT = 4;

export function workOf(node: Node): number {
  const products = multiplyAdds(node);
  if (products === undefined) return WORK_PER_ELEMENT * leastElements(node.outputs[0]);
  return products + WORK_PER_WEIGHT * leastElements(node.inputs[1]);
}

const isShort = ({ dims }: GraphValue): boolean => isFixed(dims) && elementCount(dims) <= MOST_PINNED_ELEMENTS;

/** The contents of a value that never varies, if they are short enough to decide a shape. */
export function shortConstant(traced: Traced): Constant | undefined {
  return !varies(traced) && isShort(traced.value) ? traced.value.constant : undefined;
}

export function tensorAt(point: Point, traced: Traced): Tensor | undefined {
  return traced.figure === undefined ? shortConstant(traced)?.tensor : point.tensor(traced.figure);
}

function standInAt(point: Point, traced: Traced): GraphValue {
  const { name, dtype, dims } = traced.value;
  need(isFixed(dims));
  const tensor = tensorAt(point, traced);
  if (tensor !== undefined) return weightValue(name, Constant.fromTensor(tensor));
  return inputValue(name, tensorType(dtype, dimsAt(point, traced.lengths)));
}

/** Runs a node's shape rule, and its kernel too if all that it reads and makes is short and known. */
export function measureAt(
  point: Point,
  spec: NodeSpec,
  operands: readonly (Traced | undefined)[],
  limits: Limits,
): Measure {
  const inputs = operands.map((operand) => operand && standInAt(point, operand));
  const node = createNode({ ...spec, inputs }, { limits });
  const isComputable =
    node.outputs.some(({ constant }) => constant === undefined) &&
    inputs.every((input) => input === undefined || input.constant !== undefined) &&
    node.outputs.every(isShort) &&
    operatorOf(node)?.kernel !== undefined &&
    isPure(node);
  const given = inputs.map((input) => input?.constant?.tensor);
  const computed = isComputable ? evaluateNode(node, given, { limits }) : [];
  const outputs = node.outputs.map((output, i) => {
    const tensor = computed[i] ?? (isShort(output) ? output.constant?.tensor : undefined);
    const dims = need(isFixed(output.dims) && output.dims);
    return { dtype: need(output.dtype), dims, tensor: isTensor(tensor) ? tensor : undefined };
  });
  return { outputs, work: workOf(node) };
}
