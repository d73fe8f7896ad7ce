import type { Node } from "@sardonyx/core";
import { convTransposeWindow, convWindow, elementCount, isInteger, range } from "@sardonyx/core/kit";
import { reverse, take } from "../layout/arrange.ts";
import { exactFloats } from "../layout/host.ts";
import { add, convert, subtract } from "../layout/math.ts";
import { denseSlot, reshape } from "../layout/order.ts";
import { matMul } from "../layout/product.ts";
import { moveAxis, permute, sizeOf, table, type View } from "../layout/view.ts";
import { throughFloats, wholeProduct } from "./integers.ts";
import { outputDims, outputDType, type Translations } from "./translation.ts";
import { inPlane, marginsOf, onPlanes, padded, type Sliding, unfold } from "./windows.ts";

/** Any convolution, as a product of its unfolded input for each group. */
function convolveUnfolded(x: View, w: View, window: Sliding, groups: number): View {
  const [batch] = x.dims;
  const [filters, depth] = w.dims;
  const spatial = range(window.output.length);
  const unfolded = spatial.reduceRight((view, i) => unfold(view, window, i, 0), x);
  const grouped = reshape(unfolded, unfolded.dims.toSpliced(1, 1, groups, depth));
  const patches = permute(grouped, [1, 0, ...spatial.map((i) => 3 + 2 * i), ...spatial.map((i) => 4 + 2 * i), 2]);
  const length = sizeOf(w) / filters;
  const weights = permute(reshape(moveAxis(w, 1, w.dims.length - 1), [groups, filters / groups, length]), [0, 2, 1]);
  const sums = matMul(reshape(patches, [groups, batch * elementCount(window.output), length]), weights);
  return moveAxis(reshape(permute(sums, [1, 0, 2]), [batch, ...window.output, filters]), spatial.length + 1, 1);
}

/** The engine's own kernel for a convolution, where it has one. */
function kernelFor({ trace }: View, w: View, { strides, dilations }: Sliding, groups: number): string | undefined {
  const [isStrided, isDilated] = [strides, dilations].map((list) => list.some((each) => each > 1));
  if (strides.length > 2 || (isStrided && isDilated)) return undefined;
  if (groups === 1) return "FusedConv2D";
  // TensorFlow's depthwise kernel has one stride for both axes, and no dilation.
  const isUnsuited = trace.engine.name === "node" && (isDilated || strides[0] !== strides.at(-1));
  return w.dims[1] === 1 && !isUnsuited ? "FusedDepthwiseConv2D" : undefined;
}

function convolve(x: View, w: View, bias: View | undefined, window: Sliding, groups: number): View {
  const [filters] = w.dims;
  const dims = [x.dims[0], filters, ...window.output];
  const kernel = kernelFor(x, w, window, groups);
  if (kernel === undefined || sizeOf(x) === 0) {
    const sums = sizeOf(x) === 0 ? table(x.trace, "float32", dims, [0]) : convolveUnfolded(x, w, window, groups);
    return bias ? add(sums, reshape(bias, dims.slice(1).fill(1, 1))) : sums;
  }
  const margins = marginsOf(x, window);
  const crops = margins.map(([before, after]) => [Math.min(before, 0), Math.min(after, 0)]);
  const pads = margins.map((pair) => pair.map((margin) => Math.max(margin, 0)));
  // The kernels pad, but do not crop at the start. What lies past the last window they leave alone.
  const mustCrop = crops.some(([before]) => before < 0);
  const attributes = {
    strides: inPlane(window.strides, groups === 1 ? 1 : window.strides[0]),
    dilations: inPlane(window.dilations, 1),
    pad: mustCrop ? "valid" : [[0, 0], ...inPlane(pads, [0, 0]), [0, 0]],
    dataFormat: "NHWC",
    activation: "linear",
  };
  const taps = permute(w, [...range(window.kernel.length, 2), 1, 0]);
  const filter = denseSlot(taps, [...inPlane(window.kernel, 1), x.dims[1], filters / groups]);
  return onPlanes(mustCrop ? padded(x, margins, 0) : x, dims, kernel, attributes, {
    filter,
    ...(bias && { bias: denseSlot(bias) }),
  });
}

/** A convolution of the input, spread out with zeros, with the mirrored kernel. */
function convTranspose([x, w, bias]: readonly View[], node: Node): View {
  const given = convTransposeWindow(node.attributes, x.dims, w.dims);
  const { kernel, strides, dilations } = given;
  const groups = node.attributes.int("group");
  const [channels, filters] = w.dims;
  const spread = strides.reduce((view, stride, i) => {
    const positions = range((x.dims[i + 2] - 1) * stride + 1).map((at) => (at % stride === 0 ? at / stride : -1));
    return take(view, i + 2, positions);
  }, x);
  const mirrored = kernel.reduce((view, _, i) => reverse(view, i + 2), w);
  const swapped = moveAxis(reshape(mirrored, [groups, channels / groups, filters, ...kernel]), 2, 1);
  const padsBegin = given.padsBegin.map((pad, i) => (kernel[i] - 1) * dilations[i] - pad);
  const window = { ...given, padsBegin, strides: kernel.map(() => 1) };
  return convolve(spread, reshape(swapped, [groups * filters, channels / groups, ...kernel]), bias, window, groups);
}

function conv([x, w, bias]: readonly View[], { attributes }: Node): View {
  return convolve(x, w, bias, convWindow(attributes, x.dims, w.dims), attributes.int("group"));
}

/** Codes less their zero point. A vector of zero points lies along the axis that has `after` others behind it. */
function centred(codes: View, zero: View | undefined, after: number): View {
  const floats = convert(codes, "float32");
  if (zero === undefined) return floats;
  const dims = sizeOf(zero) === 1 ? [] : zero.dims.length === 1 ? [sizeOf(zero), ...range(after).fill(1)] : zero.dims;
  return subtract(floats, reshape(exactFloats(zero), dims));
}

export const products: Translations = {
  Conv: conv,
  ConvInteger([x, w, xZero, wZero], node) {
    const product = (a: View, b: View): View => conv([a, b], node);
    return convert(wholeProduct(product, centred(x, xZero, 0), centred(w, wZero, w.dims.length - 1)), "int32");
  },
  ConvTranspose: convTranspose,
  MatMul: throughFloats(([a, b], node) => (isInteger(outputDType(node)) ? wholeProduct(matMul, a, b) : matMul(a, b))),
  MatMulInteger: ([a, b, aZero, bZero], node) =>
    convert(reshape(wholeProduct(matMul, centred(a, aZero, 1), centred(b, bZero, 0)), outputDims(node)), "int32"),
};
