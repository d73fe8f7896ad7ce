import { Constant, elementCount, type GraphValue, type Node, type NumberArray, range } from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, load } from "../program/expression.ts";
import type { FixedView } from "../program/view.ts";
import { insertAxes, permute, pick, slice, splitAxis, type View, viewKey } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { floorDivide, minus, roundUp, times } from "../sizes/size.ts";
import { plainSource } from "./arrange.ts";
import { stretch } from "./broadcasting.ts";
import { byteConvolution } from "./byte-convolutions.ts";
import { byteProduct } from "./byte-products.ts";
import { byteWeightsOf } from "./byte-weights.ts";
import { convolve, geometryOf, groupWeights, isDepthwise } from "./convolution.ts";
import type { Layout, Translations } from "./layout.ts";
import { needsFixed } from "./layout.ts";
import { channelsLast, offsetsOf } from "./orders.ts";
import { matrixProduct } from "./product.ts";

// Both operands become int16 with their zero points taken off, and are multiplied in pairs, which is exact on every
// processor. A product of bytes is faster, where the processor and the weights allow an exact one.

/** A float32 holds every sum of this many products exactly. */
const MOST_EXACT_FLOAT_TERMS = 256;

/** One side of a product. The sum runs along `depthAxis`, and a zero point that is a list runs along `zeroAxis`. */
interface Operand {
  readonly value: GraphValue | undefined;
  readonly zeroPoint: GraphValue | undefined;
  readonly depthAxis: number;
  readonly zeroAxis: number;
}

function zeroPointView(layout: Layout, { value, zeroPoint, zeroAxis }: Operand): View {
  const { dims } = layout.view(value);
  const view = zeroPoint === undefined ? layout.table("int8", [], [0]) : layout.view(zeroPoint);
  return stretch(layout, view.dims.length === 1 ? insertAxes(view, 1, dims.slice(zeroAxis + 1)) : view, dims);
}

function centred(layout: Layout, operand: Operand): Expression {
  const wide = cast(load(layout.view(operand.value)), "int32");
  const { zeroPoint } = operand;
  if (zeroPoint === undefined) return wide;
  return apply(
    "Sub",
    wide,
    cast(
      zeroPoint.constant?.elementCount === 1 ? layout.term(zeroPoint, []) : load(zeroPointView(layout, operand)),
      "int32",
    ),
  );
}

type WideType = "int16" | "float32";

/** Pairs need an even depth, so a zero may be added to it. */
const paddedDepth = (depth: Size, dtype: WideType): Size => roundUp(depth, dtype === "int16" ? 2 : 1);

/** The operand less its zero point, computed on each run. Each of its `groups` is padded on its own. */
function widen(layout: Layout, operand: Operand, dtype: WideType, order?: readonly number[], groups = 1): View {
  const { depthAxis } = operand;
  const { dims } = layout.view(operand.value);
  const depth = floorDivide(dims[depthAxis], groups);
  const key = `${dtype} ${order} ${groups} ${depthAxis} ${viewKey(layout.view(operand.value))} ${operand.zeroPoint && viewKey(zeroPointView(layout, operand))}`;
  const wide = layout.block.copies.get(key) ?? layout.compute(dims, cast(centred(layout, operand), dtype), order);
  layout.block.copies.set(key, wide);
  const padded = paddedDepth(depth, dtype);
  if (padded === depth) return wide;
  const output = layout.allocate(dtype, dims.with(depthAxis, times(groups, padded)), order);
  const grouped = splitAxis(output, depthAxis, [groups, padded]);
  layout.write(slice(grouped, depthAxis + 1, 0, depth), load(splitAxis(wide, depthAxis, [groups, depth])));
  layout.write(slice(grouped, depthAxis + 1, depth, minus(padded, depth)), literal(dtype, 0));
  return output;
}

function centreConstant(source: Constant, zeros: FixedView, dtype: WideType, axis: number): Constant {
  const dims = source.dims.with(axis, paddedDepth(source.dims[axis], dtype) as number);
  const from = source.peek().data as NumberArray;
  const points = plainSource(zeros)?.peek().data as NumberArray;
  const data = new (dtype === "int16" ? Int16Array : Float32Array)(elementCount(dims));
  const part = (from: number, to: number): Int32Array => offsetsOf(permute(zeros, range(to - from, from)));
  const [outer, inner] = [part(0, axis), part(axis, dims.length)];
  const blockLength = elementCount(dims.slice(axis));
  for (const [block, start] of outer.entries()) {
    for (let i = 0; i < inner.length; i++)
      data[block * blockLength + i] = from[block * inner.length + i] - points[start + inner[i]];
  }
  return Constant.fromTensor({ dtype, dims, data });
}

/** Kept for as long as the model's weights are, so that every shape of a model finds the same constant. */
const centredWeights = new WeakMap<Constant, { zeros: Constant | undefined; form: string; centred: Constant }>();

/** Like `widen`, but done at build time where the operand is constant. */
function widenWeights(layout: Layout, operand: Operand, dtype: WideType): View {
  const { value, zeroPoint, depthAxis } = operand;
  const [source, zeros] = [value?.constant, zeroPoint?.constant];
  if (source === undefined || (zeroPoint !== undefined && zeros === undefined)) return widen(layout, operand, dtype);
  const form = `${dtype} ${depthAxis}`;
  const known = centredWeights.get(source);
  const centred =
    known?.form === form && known.zeros === zeros
      ? known.centred
      : centreConstant(source, zeroPointView(layout, operand) as FixedView, dtype, depthAxis);
  centredWeights.set(source, { zeros, form, centred });
  return layout.constant(centred);
}

function convInteger(layout: Layout, node: Node): View {
  const [x, w, inputZero, weightZero] = node.inputs;
  const { window, input: inputDims, output: dims } = geometryOf(layout, node);
  if (inputDims[1] !== layout.view(x).dims[1]) needsFixed("the number of its channels");
  const order = channelsLast(dims.length);
  const grouping = groupWeights(layout.view(w), node).dims as number[];
  const inBytes = byteConvolution(layout, node, window, dims);
  if (inBytes !== undefined) return inBytes;
  const dtype =
    isDepthwise(layout, grouping) && elementCount(grouping.slice(2)) <= MOST_EXACT_FLOAT_TERMS ? "float32" : "int16";
  const input = widen(layout, { value: x, zeroPoint: inputZero, depthAxis: 1, zeroAxis: 1 }, dtype, order, grouping[0]);
  const weights = widenWeights(layout, { value: w, zeroPoint: weightZero, depthAxis: 1, zeroAxis: 0 }, dtype);
  const output = layout.allocate(dtype === "int16" ? "int32" : dtype, dims, order);
  convolve(layout, output, input, groupWeights(weights, node), window);
  return dtype === "int16" ? output : layout.compute(dims, cast(load(output), "int32"));
}

function matMulInteger(layout: Layout, { inputs: [a, b, leftZero, rightZero] }: Node): View {
  const [leftRank, rightRank] = [a, b].map((value) => layout.view(value).dims.length);
  const depths = [layout.view(a).dims[leftRank - 1], layout.view(b).dims[Math.max(rightRank - 2, 0)]] as const;
  layout.requireEqual(...depths, ["its operands have the depths ", depths, "."]);
  const input = { value: a, zeroPoint: leftZero, depthAxis: leftRank - 1, zeroAxis: Math.max(leftRank - 2, 0) };
  const bytes = byteWeightsOf(layout.options.target, b, rightZero);
  if (bytes !== undefined) {
    const zeroPoints = pick(zeroPointView(layout, input), input.depthAxis, 0);
    return byteProduct(layout, layout.view(a), zeroPoints, bytes);
  }
  const left = widen(layout, input, "int16", range(leftRank));
  const right = widenWeights(
    layout,
    { value: b, zeroPoint: rightZero, depthAxis: Math.max(rightRank - 2, 0), zeroAxis: rightRank - 1 },
    "int16",
  );
  return matrixProduct(layout, left, right);
}

export const translations: Translations = { ConvInteger: convInteger, MatMulInteger: matMulInteger };
