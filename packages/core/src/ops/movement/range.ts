import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Dim, DType, Scalar, Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { checkOneElement } from "../operand-checks.ts";
import type { Slots } from "../strided.ts";

/** A constant keeps its own form, so that 64-bit bounds stay exact. */
function boundAt(node: RuleContext, index: number): Dim | bigint {
  const { constant } = node.input(index);
  checkOneElement(node.input(index));
  return constant?.isReadable ? constant.tensor.data[0] : (node.elements(index)?.[0] ?? null);
}

function distance(start: Scalar, limit: Scalar, dtype: DType | null): number {
  if (typeof start === "bigint" && typeof limit === "bigint") return Number(limit - start);
  const exact = Number(limit) - Number(start);
  return dtype === "float32" ? Math.fround(exact) : exact;
}

function rangeLength(node: RuleContext): Dim {
  const [start, limit, delta] = [0, 1, 2].map((index) => boundAt(node, index));
  if (delta === null || typeof delta === "string") return null;
  if (Number(delta) === 0) mismatch("its delta is 0.");
  if (start === null || limit === null || typeof start === "string") return null;
  if (typeof limit === "string") return Number(start) === 0 && Number(delta) === 1 ? limit : null;
  return Math.max(Math.ceil(distance(start, limit, node.input(0).dtype) / Number(delta)), 0);
}

export function rangeRule(node: RuleContext): Fact[] {
  return [tensorFact(node.input(0).dtype ?? node.input(1).dtype, [rangeLength(node)])];
}

export function rangeElement(start: Scalar, delta: Scalar, index: number): Scalar {
  return typeof start === "bigint" ? start + BigInt(index) * BigInt(delta) : Number(start) + index * Number(delta);
}

export function rangeKernel(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const data: Slots = output.data;
  const [start] = node.tensor(0).data;
  const [delta] = node.tensor(2).data;
  for (let i = 0; i < data.length; i++) data[i] = rangeElement(start, delta, i);
  return [output];
}
