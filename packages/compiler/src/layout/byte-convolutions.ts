import { Constant, elementCount, type Node, type NumberArray, toNumbers } from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, load } from "../program/expression.ts";
import { broadcast, insertAxes, slice, splitAxis, type View } from "../program/view.ts";
import { roundUp, type Sizes } from "../sizes/size.ts";
import { LANE_BYTES } from "../target.ts";
import { pad } from "./arrange.ts";
import { leftTypeOf, shifted } from "./byte-products.ts";
import { convolve, groupWeights } from "./convolution.ts";
import type { Layout } from "./layout.ts";
import { channelsLast } from "./orders.ts";
import { marginsOf, type Sliding } from "./windows.ts";

/** Filters less their zero points, with channels of zeros added to fill whole lanes. */
interface ByteFilters {
  readonly filters: Constant;
  readonly sums: Constant;
}

function fitFilters(source: Constant, zeros: readonly number[]): ByteFilters | undefined {
  const [count, channels] = source.dims;
  const dims = source.dims.with(1, roundUp(channels, LANE_BYTES) as number);
  const [length, paddedLength] = [source.elementCount / count, elementCount(dims) / count];
  const from = source.peek().data as NumberArray;
  const [data, sums] = [new Int8Array(elementCount(dims)), new Int32Array(count)];
  for (let filter = 0; filter < count; filter++) {
    for (let i = 0, zero = zeros[filter % zeros.length]; i < length; i++) {
      const weight = from[filter * length + i] - zero;
      if (weight < -128 || weight > 127) return undefined;
      data[filter * paddedLength + i] = weight;
      sums[filter] += weight;
    }
  }
  return {
    filters: Constant.fromTensor({ dtype: "int8", dims, data }),
    sums: Constant.fromTensor({ dtype: "int32", dims: [count], data: sums }),
  };
}

/** Kept for as long as the model's weights are, so that every shape of a model finds the same constants. */
const fitted = new WeakMap<Constant, { zeros: Constant | undefined; filters: ByteFilters | undefined }>();

function filtersOf({ inputs: [, w, , weightZero] }: Node): ByteFilters | undefined {
  const [source, zeros] = [w?.constant, weightZero?.constant];
  if (!source?.elementCount || (weightZero !== undefined && zeros === undefined)) return undefined;
  const known = fitted.get(source);
  if (known !== undefined && known.zeros === zeros) return known.filters;
  const filters = fitFilters(source, zeros === undefined ? [0] : toNumbers(zeros.tensor));
  fitted.set(source, { zeros, filters });
  return filters;
}

/** The input as a left operand, with `channels` in each group. What the added ones hold meets only zeros. */
function inLanes(layout: Layout, input: View, groups: number, channels: number): View {
  const [dtype, order] = [leftTypeOf(layout), channelsLast(input.dims.length)];
  const given = (input.dims[1] as number) / groups;
  const whole = layout.allocate(dtype, input.dims.with(1, groups * channels), order);
  const grouped = splitAxis(whole, 1, [groups, channels]);
  const term = load(splitAxis(input, 1, [groups, given]));
  layout.write(slice(grouped, 2, 0, given), term.dtype === dtype ? term : cast(shifted(layout, term, input), dtype));
  layout.write(slice(grouped, 2, given, channels - given), literal(dtype, 0));
  return whole;
}

/**
 * ConvInteger as a product of bytes, on a target whose sums of those never saturate. That has twice the rate of pairs of
 * int16, which is more than Winograd's convolution would win back.
 */
export function byteConvolution(layout: Layout, node: Node, window: Sliding, dims: Sizes): View | undefined {
  const [x, w, inputZero] = node.inputs;
  const input = layout.view(x);
  const { byteProduct } = layout.options.target;
  const groups = node.attributes.int("group");
  const isExact = byteProduct === "unsigned" || byteProduct === "signed";
  const hasOneZero = inputZero === undefined || layout.view(inputZero).dims.every((size) => size === 1);
  const weights = isExact && hasOneZero && (groups === 1 || w?.dims?.[1] !== 1) ? filtersOf(node) : undefined;
  if (weights === undefined) return undefined;

  const zeroAt = (over: Sizes): Expression =>
    shifted(
      layout,
      inputZero ? layout.term(inputZero, over, (view) => layout.reshape(view, [])) : literal("int32", 0),
      input,
    );
  const bytes = inLanes(layout, input, groups, weights.filters.dims[1]);
  const order = channelsLast(dims.length);
  const fill = (over: Sizes): Expression => cast(zeroAt(over), bytes.region.dtype);
  const padded = pad(layout, bytes, marginsOf(bytes, window), fill, order);
  const sums = layout.allocate("int32", dims, order);
  const filters = groupWeights(layout.constant(weights.filters), node);
  convolve(layout, sums, padded, filters, { ...window, padsBegin: window.padsBegin.map(() => 0) });
  const filterSums = broadcast(insertAxes(layout.constant(weights.sums), 1, dims.slice(2)), dims);
  return layout.compute(dims, apply("Sub", load(sums), apply("Mul", zeroAt(dims), load(filterSums))), order);
}
