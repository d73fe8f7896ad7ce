import type { GraphValue, Node } from "../../graph/index.ts";
import { type Draft, range, type Site, splitAtAxis } from "../../ops/index.ts";
import {
  type Constant,
  isFloat,
  isNarrowFloat,
  type NumberArray,
  roundToNarrowFloat,
  type Tensor,
  tensorOf,
  zeros,
} from "../../tensor/index.ts";
import { derived } from "../derived.ts";
import { isCheapToRead, numbersOf, operand, remake, soleProducerOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

/** `input * scale + shift`, where each list has a number for each channel, or one for all. */
interface Affine {
  readonly scale: readonly number[];
  readonly shift: readonly number[];
}

/** A node that is linear in its second input, the weights, and may add its third to each channel of its output. */
interface Layer {
  readonly node: Node;
  readonly weights: Constant;
  readonly channels: number;
  /** The axis of the output that holds the channels, counted from the end. */
  readonly outputAxis: number;
  readonly weightAxis: number;
  /** Zeros where the node states none, and `undefined` where it cannot have one. */
  readonly bias: readonly number[] | undefined;
}

const LAYERS = ["Conv", "ConvTranspose", "Gemm", "MatMul", "BatchNormalization"];
/** Weights that another node reads too are scaled only up to this size, since both copies stay. */
const MOST_DUPLICATED_BYTES = 2 ** 16;

const at = (list: readonly number[], channel: number): number => list[list.length === 1 ? 0 : channel];

/** Whether a BatchNormalization uses its stored statistics, with one of each for a channel. */
function isInference(node: Node): boolean {
  const isPerChannel = node.inputs.slice(1).every((input) => input?.dims?.length === 1);
  return isPerChannel && !node.attributes.flag("training_mode") && !node.outputNames.slice(1).some(Boolean);
}

/** The elements of a constant that varies along no other axis than the layer's channels, and adds no axis. */
function perChannel(value: GraphValue, { node, channels, outputAxis }: Omit<Layer, "bias">): number[] | undefined {
  const dims = value.constant?.dims;
  if (dims === undefined || dims.length > (node.outputs[0].dims?.length ?? 0)) return undefined;
  const fits = dims.every((dim, axis) => dim === 1 || (dim === channels && axis - dims.length === outputAxis));
  return fits ? numbersOf(value) : undefined;
}

function layerOf(node: Node): Layer | undefined {
  const weights = operand(node, 1).constant;
  const rank = node.outputs[0].dims?.length ?? 0;
  if (weights === undefined || !isFloat(weights.dtype) || rank < 2) return undefined;
  const { op, attributes, inputs } = node;
  if (op === "MatMul" && weights.dims.length !== 2) return undefined;
  if (op === "ConvTranspose" && attributes.int("group") !== 1) return undefined;
  if (op === "BatchNormalization" && !isInference(node)) return undefined;
  if (op === "Gemm" && (node.opset < 7 || attributes.float("beta") !== 1)) return undefined;
  const weightAxis = op === "Conv" || op === "BatchNormalization" || attributes.flag("transB") ? 0 : 1;
  const outputAxis = op === "MatMul" || op === "Gemm" ? -1 : 1 - rank;
  const layer = { node, weights, weightAxis, outputAxis, channels: weights.dims[weightAxis] };
  if (inputs[2] === undefined) return { ...layer, bias: op === "MatMul" ? undefined : [0] };
  const bias = op === "Gemm" ? perChannel(inputs[2], layer) : numbersOf(inputs[2]);
  return bias && { ...layer, bias };
}

function affineOfBatchNorm(node: Node, { channels, outputAxis, node: { outputs } }: Layer): Affine | undefined {
  if (!isInference(node) || outputAxis + (outputs[0].dims?.length ?? 0) !== 1) return undefined;
  const [gain, bias, mean, variance] = node.inputs.slice(1).map(numbersOf);
  if (!gain || !bias || !mean || !variance || gain.length !== channels) return undefined;
  const epsilon = node.attributes.float("epsilon");
  const scale = gain.map((factor, i) => factor / Math.sqrt(variance[i] + epsilon));
  return { scale, shift: scale.map((factor, i) => bias[i] - mean[i] * factor) };
}

/** What `node` does to its input at `position`, which is the layer's output. */
function affineOf(node: Node, position: number, layer: Layer): Affine | undefined {
  if (node.op === "BatchNormalization") return position === 0 ? affineOfBatchNorm(node, layer) : undefined;
  const numbers = node.opset < 7 ? undefined : perChannel(operand(node, 1 - position), layer);
  if (numbers === undefined) return undefined;
  if (node.op === "Add") return { scale: [1], shift: numbers };
  if (node.op === "Mul") return { scale: numbers, shift: [0] };
  if (node.op === "Div") return position === 0 ? { scale: numbers.map((n) => 1 / n), shift: [0] } : undefined;
  return position === 0 ? { scale: [1], shift: numbers.map((n) => -n) } : { scale: [-1], shift: numbers };
}

function scaledAlong({ dtype, dims, data }: Tensor, axis: number, scale: readonly number[]): Tensor {
  const scaled = zeros(dtype, dims);
  const [from, to] = [data as NumberArray, scaled.data as NumberArray];
  const [, channels, inner] = splitAtAxis(dims, axis);
  for (let start = 0, channel = 0; start < from.length; start += inner, channel = (channel + 1) % channels) {
    const factor = at(scale, channel);
    for (let i = start; i < start + inner; i++) to[i] = from[i] * factor;
  }
  if (isNarrowFloat(dtype)) roundToNarrowFloat(dtype, to as Float32Array);
  return scaled;
}

/** The layer's weights times `scale`, unless that would cost a second copy or could leave the dtype's range. */
function scaledWeights(layer: Layer, scale: readonly number[], site: Site): Constant | undefined {
  const { node, weights, weightAxis } = layer;
  const isShared = site.uses(operand(node, 1)) > 1 && weights.byteLength > MOST_DUPLICATED_BYTES;
  const bound = weights.dtype === "float16" ? 2 ** 6 : 2 ** 40;
  const isTame = scale.every((factor) => Math.abs(factor) <= bound) && scale.some((f) => Math.abs(f) >= 1 / bound);
  if (isShared || !isTame || !isCheapToRead(weights)) return undefined;
  return derived(`scale ${weightAxis} ${scale}`, [weights], () => scaledAlong(weights.peek(), weightAxis, scale));
}

function absorb(layer: Layer, { scale, shift }: Affine, draft: Draft, site: Site): GraphValue | undefined {
  const { node, weights, channels, bias } = layer;
  const sums = range(channels).map((i) => at(bias ?? [0], i) * at(scale, i) + at(shift, i));
  const needsBias = node.inputs[2] !== undefined || sums.some((sum) => sum !== 0);
  const newBias = tensorOf(node.inputs[2]?.dtype ?? weights.dtype, [channels], sums);
  if ((needsBias && bias === undefined) || !(newBias.data as NumberArray).every(Number.isFinite)) return undefined;
  const newWeights = scale.every((factor) => factor === 1) ? weights : scaledWeights(layer, scale, site);
  if (newWeights === undefined) return undefined;
  const inputs = [...node.inputs];
  if (newWeights !== weights) inputs[1] = draft.constant(newWeights);
  if (needsBias) inputs[2] = draft.constant(newBias);
  return remake(draft, node, inputs).outputs[0];
}

function foldIntoLayer(name: string, roots: readonly string[]): Rewrite {
  return {
    name,
    roots,
    apply(node, draft, site) {
      const position = operand(node).constant === undefined ? 0 : 1;
      const producer = soleProducerOf(node, node.inputs[position], site, ...LAYERS);
      if (producer === undefined || node.inputs[1 - position]?.constant === undefined) return undefined;
      const layer = layerOf(producer);
      const affine = layer && affineOf(node, position, layer);
      return affine && absorb(layer, affine, draft, site);
    },
  };
}

export const foldBatchNorm: Rewrite = foldIntoLayer("fold-batch-norm", ["BatchNormalization"]);
export const foldScale: Rewrite = foldIntoLayer("fold-scale", ["Mul", "Div"]);
export const foldBias: Rewrite = foldIntoLayer("fold-bias", ["Add", "Sub"]);

/** A product of a matrix and weights, plus a constant row, is one Gemm. */
export const fuseGemm: Rewrite = {
  name: "fuse-gemm",
  roots: ["Add"],
  apply(node, draft, site) {
    const position = operand(node).constant === undefined ? 0 : 1;
    const product = soleProducerOf(node, node.inputs[position], site, "MatMul");
    const layer = product && node.opset >= 7 && operand(product).dims?.length === 2 ? layerOf(product) : undefined;
    const bias = operand(node, 1 - position);
    return layer && perChannel(bias, layer) && draft.op("Gemm", [...layer.node.inputs, bias]);
  },
};
