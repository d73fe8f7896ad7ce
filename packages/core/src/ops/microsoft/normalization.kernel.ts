import { fail } from "../../errors/index.ts";
import { type Tensor, tensorOf } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { filled } from "../doubles.ts";
import { takeSlices } from "../movement/gather.ts";
import { layerNorm, rmsNorm } from "../normalization/standardize.kernel.ts";
import { numberData } from "../strided.ts";
import { delegate } from "./delegate.kernel.ts";
import { plus } from "./fused.kernel.ts";
import { dequantized } from "./qlinear.kernel.ts";

const LAST_AXIS = { axis: -1 };

export function skipLayerNorm(node: KernelContext): Tensor[] {
  const isSimplified = node.op === "SkipSimplifiedLayerNormalization";
  const sum = plus(node.tensor(0), [node.tensor(1), node.optionalTensor(isSimplified ? 3 : 4)], node.output(3));
  const [dims, statistic] = [sum.dims, node.outputDims(1)];
  const [y, ...statistics] = isSimplified
    ? delegate(node, rmsNorm, [sum, node.tensor(2)], [dims, statistic], LAST_AXIS)
    : delegate(node, layerNorm, [sum, node.tensor(2), node.optionalTensor(3)], [dims, statistic, statistic], LAST_AXIS);
  const [mean, inverse] = isSimplified ? [node.output(1), ...statistics] : statistics;
  return [{ ...y, dtype: sum.dtype }, mean, inverse, sum].slice(0, node.outputCount);
}

function lookUp(node: KernelContext, table: Tensor, ids: Tensor): Tensor {
  const rows = Array.from(numberData(ids));
  const stray = rows.find((row) => row < 0 || row >= table.dims[0]);
  if (stray !== undefined) fail("IndexOutOfRange", `the id ${stray} is outside a table of ${table.dims[0]} rows.`);
  return takeSlices(table, 0, rows, node.allocate(table.dtype, [...ids.dims, table.dims[1]]));
}

/** Also the quantized form, whose inputs 2 to 6 have their scales 6 places on, and their zero points 11. */
export function embedLayerNorm(node: KernelContext): Tensor[] {
  const isQuantized = node.op === "QEmbedLayerNormalization";
  const real = (index: number, codes = node.tensor(index)): Tensor =>
    isQuantized
      ? dequantized(node, { codes, scale: node.tensor(index + 6), zeroPoint: node.optionalTensor(index + 11) })
      : codes;
  const embed = (index: number, ids: Tensor): Tensor => real(index, lookUp(node, node.tensor(index), ids));
  const [batch, length] = node.tensor(0).dims;
  const positions = (isQuantized ? undefined : node.optionalTensor(8)) ?? tensorOf("int32", [length], range(length));
  const segments = node.optionalTensor(1);
  const sum = plus(embed(2, node.tensor(0)), [embed(3, positions), segments && embed(4, segments)], node.output(2));
  const [y] = delegate(node, layerNorm, [sum, real(5), real(6)], [sum.dims], LAST_AXIS);
  const mask = node.numbers(7) ?? [];
  const counts = range(batch).map(
    (row) => mask.slice(row * length, (row + 1) * length).filter((flag) => flag === 1).length,
  );
  return [{ ...y, dtype: sum.dtype }, filled(node.output(1), counts), sum].slice(0, node.outputCount);
}
