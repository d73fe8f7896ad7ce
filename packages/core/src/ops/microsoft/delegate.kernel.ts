import { fail } from "../../errors/index.ts";
import { tensorFact } from "../../graph/index.ts";
import { stridesOf, type Tensor } from "../../tensor/index.ts";
import { type AttributeInputs, toAttributes } from "../attribute-values.ts";
import type { Kernel, KernelContext } from "../definition.ts";
import { runKernel } from "../evaluate.ts";
import { copyStrided } from "../strided.ts";

/** The opset whose meaning a borrowed kernel should have. */
const STANDARD_OPSET = 23;

/** Runs a standard operator's kernel as one step of a fused one. The results are float32, of the given dims. */
export function delegate(
  node: KernelContext,
  kernel: Kernel,
  inputs: readonly (Tensor | undefined)[],
  outputDims: readonly (readonly number[])[],
  attributes: AttributeInputs = {},
): Tensor[] {
  const merged = node.attributes.with(toAttributes(attributes, undefined));
  const spec = {
    op: node.op,
    opset: STANDARD_OPSET,
    inputs: [],
    outputNames: outputDims.map(() => "y"),
    attributes: merged,
  };
  const facts = outputDims.map((dims) => tensorFact("float32", dims));
  return runKernel(kernel, spec, inputs, facts, { limits: node.limits }) as Tensor[];
}

export function permuted(node: KernelContext, x: Tensor, axes: readonly number[]): Tensor {
  if (axes.every((axis, i) => axis === i)) return x;
  const pick = (list: readonly number[]): number[] => axes.map((axis) => list[axis]);
  return copyStrided(x, pick(stridesOf(x.dims)), 0, node.allocate(x.dtype, pick(x.dims)));
}

export function refuseFeature(feature: string): never {
  return fail("UnsupportedOperator", `${feature} is not supported.`);
}
