import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dim, type Tensor, tensorOf } from "../../tensor/index.ts";
import type { KernelContext, NodeContext, RuleContext } from "../definition.ts";
import { productOfDims } from "../dims.ts";
import { trackedFact } from "../lists.ts";

function selectedDims<Size extends Dim>({ attributes }: NodeContext, dims: readonly Size[]): Size[] {
  return dims.slice(attributes.int("start", 0), attributes.int("end", dims.length));
}

export function shapeRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  const elements = dims === null ? undefined : selectedDims(node, dims);
  return [tensorFact("int64", [elements?.length ?? null], elements)];
}

export function shapeKernel(node: KernelContext): Tensor[] {
  return [tensorOf("int64", node.outputDims(0), selectedDims(node, node.tensor(0).dims))];
}

export function sizeRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  return [trackedFact("int64", [], [dims && productOfDims(dims)])];
}

export function sizeKernel(node: KernelContext): Tensor[] {
  return [tensorOf("int64", [], [node.tensor(0).data.length])];
}
