import { fail } from "../../errors/index.ts";
import { type Attributes, constantFact, type Fact, tensorFact } from "../../graph/index.ts";
import { Constant, elementCount, isFixed, type Scalar, type Tensor, tensorOf } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { badAttribute } from "../dims.ts";
import { listOf } from "../lists.ts";
import { fillWith, numberData } from "../strided.ts";

const LITERAL_DTYPES = { float: "float32", int: "int64", string: "string" } as const;

function constantOf(attributes: Attributes): Constant {
  const tensor = attributes.optional("value", "tensor") ?? attributes.optional("sparse_value", "tensor");
  if (tensor !== undefined) return tensor;
  for (const type of ["float", "int", "string"] as const) {
    const one = attributes.optional(`value_${type}`, type);
    const list: readonly Scalar[] | undefined = attributes.optional(`value_${type}s`, `${type}s`);
    if (one !== undefined) return Constant.fromTensor(tensorOf(LITERAL_DTYPES[type], [], [one]));
    if (list !== undefined) return Constant.fromTensor(tensorOf(LITERAL_DTYPES[type], [list.length], list));
  }
  return fail("InvalidGraph", "it has no attribute that gives its value.");
}

export function constantRule(node: RuleContext): Fact[] {
  return [constantFact(constantOf(node.attributes))];
}

export function constantKernel(node: KernelContext): Tensor[] {
  return [constantOf(node.attributes).tensor];
}

export function constantOfShapeRule(node: RuleContext): Fact[] {
  const value = node.attributes.optional("value", "tensor");
  if (value !== undefined && value.elementCount !== 1) {
    badAttribute(`its value has ${value.elementCount} elements, expected 1.`);
  }
  return [tensorFact(value?.dtype ?? "float32", listOf(node, 0) ?? null)];
}

export function constantOfShapeKernel(node: KernelContext): Tensor[] {
  return [fillWith(node.output(0), node.attributes.optional("value", "tensor")?.tensor.data[0] ?? 0)];
}

/** Caffe2's constant, from before opset 10. Its dims come from an attribute, or from an input's dims or elements. */
export function givenTensorFillRule(node: RuleContext): Fact[] {
  const { attributes } = node;
  const [source] = node.inputs;
  const leading = source === undefined || attributes.flag("input_as_shape") ? listOf(node, 0, "shape") : source.dims;
  const dims = leading?.concat(attributes.ints("extra_shape", [])) ?? null;
  const { length } = attributes.floats("values");
  if (isFixed(dims) && elementCount(dims) !== length)
    badAttribute(`it has ${length} values, expected ${elementCount(dims)}.`);
  return [tensorFact(source?.dtype ?? "float32", dims)];
}

export function givenTensorFillKernel(node: KernelContext): Tensor[] {
  const output = node.output(0);
  numberData(output).set(node.attributes.floats("values"));
  return [output];
}
