import { fail } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import { isBigInteger, isInteger, type Scalar, type Tensor, toNumbers, zeros } from "../../tensor/index.ts";
import type { KernelContext, Kernels } from "../definition.ts";
import { toBigInt, zipElements } from "../elementwise/map.ts";
import { numberData } from "../strided.ts";
import { einsum } from "./einsum.kernel.ts";
import { matMul, type Transposition } from "./matmul.kernel.ts";

export function transpositionOf(attributes: Attributes): Transposition {
  return { transposeA: attributes.flag("transA"), transposeB: attributes.flag("transB") };
}

export function gemm(node: KernelContext): Tensor[] {
  const y = node.output(0);
  const [alpha, beta] = [node.attributes.float("alpha"), node.attributes.float("beta")];
  const product = node.allocate(isInteger(y.dtype) ? y.dtype : "float64", y.dims);
  matMul(node.tensor(0), node.tensor(1), product, transpositionOf(node.attributes));
  // As in BLAS, a beta of 0 leaves C unread, so that a NaN in it does not spread.
  const addend = (beta === 0 ? undefined : node.optionalTensor(2)) ?? zeros(y.dtype, []);
  const real = (sum: Scalar, c: Scalar): number => alpha * Number(sum) + beta * Number(c);
  if (!isBigInteger(y.dtype)) return [zipElements(product, addend, y, real)];
  const isExact = Number.isInteger(alpha) && Number.isInteger(beta);
  const big = (sum: bigint, c: bigint): bigint =>
    isExact ? BigInt(alpha) * sum + BigInt(beta) * c : toBigInt(real(sum, c));
  return [zipElements(product, addend, y, big)];
}

function groupedMatMul(node: KernelContext): Tensor[] {
  const y = node.output(0);
  const [x, weights] = [0, 1].map((i) => numberData(node.tensor(i)));
  const bias = node.numbers(3);
  const [, selections, columns] = y.dims;
  const [depth, groups] = [node.tensor(0).dims[1], node.tensor(1).dims[0]];
  const [depthStep, columnStep] = node.attributes.flag("transB") ? [1, depth] : [columns, 1];
  toNumbers(node.tensor(2)).forEach((group, slot) => {
    if (group < 0 || group >= groups) fail("IndexOutOfRange", `the group ${group} is outside its ${groups} groups.`);
    const row = Math.floor(slot / selections) * depth;
    for (let column = 0; column < columns; column++) {
      const start = group * depth * columns + column * columnStep;
      let sum = bias?.[group * columns + column] ?? 0;
      for (let k = 0; k < depth; k++) sum += x[row + k] * weights[start + k * depthStep];
      y.data[slot * columns + column] = sum;
    }
  });
  return [y];
}

/** Gaussian elimination with partial pivoting, which overwrites the rows. */
function determinant(rows: Float64Array[]): number {
  let product = 1;
  for (let k = 0; k < rows.length; k++) {
    let best = k;
    for (let i = k + 1; i < rows.length; i++) {
      if (Math.abs(rows[i][k]) > Math.abs(rows[best][k]) || Number.isNaN(rows[i][k])) best = i;
    }
    const pivot = rows[best];
    if (pivot[k] === 0) return 0;
    rows[best] = rows[k];
    product *= best === k ? pivot[k] : -pivot[k];
    for (const row of rows.slice(k + 1)) {
      const factor = row[k] / pivot[k];
      for (let j = k + 1; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
  return product;
}

function det(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  const size = x.dims[x.dims.length - 1];
  const rowAt = (row: number): Float64Array => new Float64Array(numberData(x).subarray(row * size, (row + 1) * size));
  for (let matrix = 0; matrix < y.data.length; matrix++) {
    numberData(y)[matrix] = determinant(Array.from({ length: size }, (_, i) => rowAt(matrix * size + i)));
  }
  return [y];
}

export const kernels: Kernels = {
  Det: det,
  Einsum: einsum,
  Gemm: gemm,
  GroupedMatMul: groupedMatMul,
  MatMul: (node) => [matMul(node.tensor(0), node.tensor(1), node.output(0))],
};
