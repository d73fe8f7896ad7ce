import { quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, formatDims } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import {
  addDims,
  badAttribute,
  dimsOfRank,
  expectDim,
  mismatch,
  multiplyDims,
  productOfDims,
  range,
  unifyDim,
} from "../dims.ts";
import { checkDims, divideDim, positiveInt } from "../operand-checks.ts";
import { windowedDims } from "./window.ts";

/** The rank of a convolution's input, when anything tells it. */
function rankOf(attributes: Attributes, x: GraphValue, weights: GraphValue): number | undefined {
  const spatial = attributes.optionalInts("kernel_shape")?.length;
  const rank = weights.dims?.length ?? x.dims?.length ?? (spatial ? spatial + 2 : undefined);
  if (rank !== undefined && rank < 3) {
    mismatch(`${quote((weights.dims ? weights : x).name)} has rank ${rank}, expected at least 3.`);
  }
  if (rank !== undefined && x.dims?.length === rank - 1) {
    mismatch(
      `${quote(x.name)} has rank ${rank - 1}, expected ${rank}.\n  hint: the first axis is the batch, even of one.`,
    );
  }
  return rank;
}

function kernelOf(attributes: Attributes, weights: GraphValue, rank: number): Dims {
  const actual = dimsOfRank(weights, rank).slice(2);
  const stated = attributes.ints("kernel_shape", []);
  if (stated.length === 0) return actual;
  if (stated.length !== actual.length || stated.some((size, i) => unifyDim(size, actual[i]) === undefined)) {
    badAttribute(`the attribute "kernel_shape" is [${stated}], but ${quote(weights.name)} has ${formatDims(actual)}.`);
  }
  return stated;
}

function checkChannels(x: GraphValue, weights: GraphValue, expected: Dim): void {
  if (x.dims === null || unifyDim(x.dims[1], expected) !== undefined) return;
  const rank = x.dims.length;
  const hint =
    x.dims[rank - 1] === expected
      ? `\n  hint: convolutions take NCHW; if ${quote(x.name)} is NHWC, transpose it with perm [${[0, rank - 1, ...range(rank - 2, 1)]}].`
      : "";
  mismatch(`${quote(x.name)} has ${x.dims[1]} channels, but ${quote(weights.name)} expects ${expected}.${hint}`);
}

/** Checks a convolution's operands and gives its output's dims. The quantized convolutions share it. */
export function convDims(
  attributes: Attributes,
  x: GraphValue,
  weights: GraphValue,
  bias?: GraphValue,
  kind: "conv" | "transposed" = "conv",
): Dims | null {
  const group = positiveInt(attributes, "group", 1);
  const rank = rankOf(attributes, x, weights);
  if (rank === undefined) return null;
  const [batch, , ...input] = dimsOfRank(x, rank);
  const [whole, perGroup] = dimsOfRank(weights, rank);
  divideDim(whole, group, `axis 0 of ${quote(weights.name)}`, "groups");
  const grouped = multiplyDims(perGroup, group);
  const [channels, filters] = kind === "conv" ? [grouped, whole] : [whole, grouped];
  checkChannels(x, weights, channels);
  checkDims(bias, [filters]);
  return [batch, filters, ...windowedDims(kind, attributes, input, kernelOf(attributes, weights, rank))];
}

export function convRule(node: RuleContext): Fact[] {
  const [x, weights] = [node.input(0), node.input(1)];
  const kind = node.op === "ConvTranspose" ? "transposed" : "conv";
  return [tensorFact(x.dtype ?? weights.dtype, convDims(node.attributes, x, weights, node.inputs[2], kind))];
}

export function deformConvRule(node: RuleContext): Fact[] {
  const [x, weights] = [node.input(0), node.input(1)];
  const dims = convDims(node.attributes, x, weights, node.inputs[3]);
  if (dims !== null) {
    const [batch, , ...output] = dims;
    const groups = positiveInt(node.attributes, "offset_group");
    divideDim(x.dims?.[1] ?? null, groups, `axis 1 of ${quote(x.name)}`, "offset groups");
    const taps = multiplyDims(groups, productOfDims(kernelOf(node.attributes, weights, dims.length)));
    checkDims(node.input(2), [batch, multiplyDims(taps, output.length), ...output]);
    checkDims(node.inputs[4], [batch, taps, ...output]);
  }
  return [tensorFact(x.dtype, dims)];
}

export function causalConvRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const [batch, , length] = dimsOfRank(x, 3);
  const [filters, , taps] = checkDims(node.input(1), [null, 1, null]);
  const channels = expectDim(x, 1, filters, `like axis 0 of ${quote(node.input(1).name)}`);
  node.attributes.choice("activation", ["none", "silu", "swish"]);
  checkDims(node.inputs[2], [channels]);
  if (taps === 0) mismatch(`${quote(node.input(1).name)} has no taps, expected at least 1.`);
  const carried = multiplyDims(addDims(taps, -1), positiveInt(node.attributes, "dilation", 1));
  const state = checkDims(node.inputs[3], [batch, channels, carried]);
  return [tensorFact(x.dtype, [batch, channels, length]), tensorFact(x.dtype, state)];
}

export function col2ImRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const [batch, rows, blocks] = dimsOfRank(x, 3);
  const rank = (node.elements(1) ?? node.elements(2))?.length;
  if (rank === undefined) return [tensorFact(x.dtype, null)];
  const [image, block] = [1, 2].map((i) => {
    checkDims(node.input(i), [rank]);
    return node.elements(i) ?? range(rank).map(() => null);
  });
  const positions = productOfDims(windowedDims("conv", node.attributes, image, block));
  if (unifyDim(blocks, positions) === undefined) {
    mismatch(`${quote(x.name)} has ${blocks} blocks, but ${positions} fit in an image of ${formatDims(image)}.`);
  }
  const channels = divideDim(rows, productOfDims(block), `axis 1 of ${quote(x.name)}`, "elements of a block");
  return [tensorFact(x.dtype, [batch, channels, ...image])];
}
