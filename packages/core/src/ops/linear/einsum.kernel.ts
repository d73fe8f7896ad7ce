import { elementCount, isInteger, stridesOf, type Tensor, tensorOf } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { copyStrided } from "../strided.ts";
import { parseEquation } from "./einsum.ts";
import { matMul } from "./matmul.kernel.ts";

interface Operand {
  readonly tensor: Tensor;
  readonly labels: readonly string[];
}

/** The strides that read an operand along `order`: 0 where it lacks a label, and a diagonal's where it repeats one. */
function stridesAlong({ tensor, labels }: Operand, order: readonly string[]): number[] {
  const strides = stridesOf(tensor.dims);
  return order.map((label) =>
    strides.reduce((sum, stride, axis) => (labels[axis] === label && tensor.dims[axis] !== 1 ? sum + stride : sum), 0),
  );
}

/** Multiplies operands from left to right, each pair as one batch of matrix products. */
export function einsum(node: KernelContext): Tensor[] {
  const tensors = node.inputs.map((_, i) => node.tensor(i));
  const { inputs, output } = parseEquation(
    node.attributes.string("equation"),
    tensors.map(({ dims }) => dims.length),
  );
  const y = node.output(0);
  if (tensors.some(({ data }) => data.length === 0)) return [y];
  const sizes = new Map<string, number>();
  inputs.forEach((labels, i) => {
    for (const [axis, label] of labels.entries())
      sizes.set(label, Math.max(tensors[i].dims[axis], sizes.get(label) ?? 1));
  });
  const dimsOf = (labels: readonly string[]): number[] => labels.map((label) => sizes.get(label) ?? 1);
  const dtype = isInteger(y.dtype) ? y.dtype : "float64";

  const asMatrices = (operand: Operand, groups: readonly string[][]): Tensor => {
    const order = groups.flat();
    const copy = copyStrided(operand.tensor, stridesAlong(operand, order), 0, node.allocate(dtype, dimsOf(order)));
    return { ...copy, dims: groups.map((group) => elementCount(dimsOf(group))) };
  };

  const contract = (a: Operand, b: Operand, needed: readonly string[]): Operand => {
    const all = [...new Set([...a.labels, ...b.labels])];
    const summed = all.filter((label) => !needed.includes(label));
    const kept = all.filter((label) => needed.includes(label));
    const batch = kept.filter((label) => a.labels.includes(label) && b.labels.includes(label));
    const [rows, columns] = [b, a].map((other) => kept.filter((label) => !other.labels.includes(label)));
    const [left, right] = [asMatrices(a, [batch, rows, summed]), asMatrices(b, [batch, columns, summed])];
    const product = node.allocate(dtype, [left.dims[0], left.dims[1], right.dims[1]]);
    const labels = [...batch, ...rows, ...columns];
    return { tensor: { ...matMul(left, right, product, { transposeB: true }), dims: dimsOf(labels) }, labels };
  };

  // A product with 1 sums away the labels that nothing else has, before they can multiply the cost of a pair.
  const one: Operand = { tensor: tensorOf(dtype, [], [1]), labels: [] };
  const result = inputs
    .map((labels, i): Operand => {
      const needed = [...output, ...inputs.toSpliced(i, 1).flat()];
      const operand = { tensor: tensors[i], labels };
      return labels.every((label) => needed.includes(label)) ? operand : contract(operand, one, needed);
    })
    .reduce((a, b, i) => contract(a, b, [...output, ...inputs.slice(i + 1).flat()]));
  return [copyStrided(result.tensor, stridesAlong(result, output), 0, y)];
}
