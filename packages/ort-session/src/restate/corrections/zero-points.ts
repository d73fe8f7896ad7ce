import { dtypeOf, type Expansion, type Expansions, type GraphValue, need, range, tensorOf } from "@sardonyx/core/kit";
import { needOpset, redo } from "../redo.ts";

export const isForEachRow = (parameter: GraphValue | undefined): boolean =>
  parameter?.dims?.some((dim) => dim !== 1) === true;

/** The engines take one zero point for all of MatMulInteger's rows. Each row's own takes a multiple of the columns' sums. */
const splitRowZeroPoints: Expansion = (g, [a, b, aZero, bZero], node) => {
  need(isForEachRow(aZero));
  const multiply = (rows: GraphValue): GraphValue => redo(g, node, bZero ? [rows, b, undefined, bZero] : [rows, b])[0];
  const ones = g.op("ConstantOfShape", [g.op("Shape", [a])], { value: tensorOf(dtypeOf(a), [1], [1]) });
  const zeros = g.cast(aZero.dims?.length === 1 ? g.unsqueeze(aZero, 1) : aZero, "int32");
  return g.minus(multiply(a), g.times(multiply(ones), zeros));
};

/** The engines take one zero point for all of ConvInteger's filters. Each filter's own takes a multiple of its window's sum. */
const splitZeroPoints: Expansion = (g, [x, w, xZero, wZero], node) => {
  need(wZero?.dims?.length === 1 && wZero.dims[0] !== 1);
  const convolve = (filters: GraphValue): GraphValue => redo(g, node, [x, filters, xZero])[0];
  const ones = g.op("ConstantOfShape", [g.op("Shape", [w])], { value: tensorOf(dtypeOf(w), [1], [1]) });
  return g.minus(convolve(w), g.times(convolve(ones), g.perChannel(g.cast(wZero, "int32"), w)));
};

/** With rows that are assigned to blocks, the engines read packed zero points wrongly, and floats rightly. */
const unpackZeroPoints: Expansion = (g, inputs, node) => {
  const [, , scales, zeros, groups] = inputs;
  need(groups !== undefined && zeros?.dtype === "uint8");
  needOpset(g, 13);
  const [depth, columns, bits, blockSize] = ["K", "N", "bits", "block_size"].map((name) => node.attributes.int(name));
  const places = range(8 / bits).map((i) => 2 ** (i * bits));
  const bytes = g.reshape(g.cast(zeros, "int32"), [columns, -1, 1]);
  const codes = g.math("Mod", g.over(bytes, g.tensor("int32", [places.length], places)), 2 ** bits);
  const byBlock = g.slice(g.reshape(codes, [columns, -1]), 1, 0, Math.ceil(depth / blockSize));
  return redo(g, node, inputs.with(3, g.cast(byBlock, dtypeOf(scales))));
};

export const zeroPointCorrections: Expansions = {
  ConvInteger: splitZeroPoints,
  MatMulInteger: splitRowZeroPoints,
  "com.microsoft.MatMulNBits": unpackZeroPoints,
};
