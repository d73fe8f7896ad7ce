import type { Attributes } from "../../graph/index.ts";
import { elementCount, type NumberArray, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { dotProducts } from "../dot-products.ts";
import { doubles } from "../doubles.ts";
import { numberData } from "../strided.ts";
import { BLOCK, type Block, forEachBlock, IN_PADDING } from "./taps.ts";
import { convWindow, type Window } from "./window.ts";

export interface Convolution {
  readonly attributes: Attributes;
  readonly x: Tensor;
  readonly weights: Tensor;
  readonly bias?: Tensor | undefined;
}

/**
 * Fills one patch for each position of a block: every tap of every channel of a group. `firstPlane` counts the
 * channels before the group's, across the batch.
 */
export type PatchGatherer = (block: Block, firstPlane: number, patches: Float64Array) => void;

function gatherWindows({ x, weights }: Convolution, window: Window): PatchGatherer {
  const source = doubles(x);
  const channels = weights.dims[1];
  const taps = elementCount(window.kernel);
  const planeSize = elementCount(window.input);
  return ({ count, offsets }, firstPlane, patches) => {
    for (let position = 0, at = 0; position < count; position++) {
      for (let channel = 0; channel < channels; channel++) {
        const plane = (firstPlane + channel) * planeSize;
        for (let tap = position * taps, end = tap + taps; tap < end; tap++) {
          const offset = offsets[tap];
          patches[at++] = offset === IN_PADDING ? 0 : source[plane + offset];
        }
      }
    }
  };
}

/**
 * Convolves into `target`, summing in double precision, which is exact for quantized operands. The padding is zero,
 * so zero points must have been subtracted.
 */
export function convolve(
  convolution: Convolution,
  target: NumberArray,
  gatherer: (convolution: Convolution, window: Window) => PatchGatherer = gatherWindows,
): void {
  const { attributes, x, weights } = convolution;
  const window = convWindow(attributes, x.dims, weights.dims);
  const gather = gatherer(convolution, window);
  const groups = attributes.int("group", 1);
  const filters = weights.dims[0] / groups;
  const patchSize = elementCount(weights.dims.slice(1));
  const positions = elementCount(window.output);
  const data = doubles(weights);
  const bias = convolution.bias ? doubles(convolution.bias) : new Float64Array(weights.dims[0]);
  const patches = new Float64Array(Math.min(BLOCK, positions) * patchSize);
  const sums = new Float64Array(BLOCK * filters);
  forEachBlock(window, (block) => {
    const { first, count } = block;
    for (let slice = 0; slice < x.dims[0] * groups; slice++) {
      const firstFilter = (slice % groups) * filters;
      gather(block, slice * weights.dims[1], patches);
      const filterRows = { data, start: firstFilter * patchSize, count: filters };
      dotProducts(filterRows, { data: patches, start: 0, count }, patchSize, sums);
      for (let filter = 0; filter < filters; filter++) {
        const start = (slice * filters + filter) * positions + first;
        for (let i = 0; i < count; i++) target[start + i] = sums[filter * count + i] + bias[firstFilter + filter];
      }
    }
  });
}

export function conv(node: KernelContext): Tensor[] {
  const y = node.output(0);
  const { attributes } = node;
  convolve({ attributes, x: node.tensor(0), weights: node.tensor(1), bias: node.optionalTensor(2) }, numberData(y));
  return [y];
}

export function causalConv(node: KernelContext): Tensor[] {
  const [batch, channels, length] = node.tensor(0).dims;
  const taps = node.tensor(1).dims[2];
  const dilation = node.attributes.int("dilation", 1);
  const carried = (taps - 1) * dilation;
  const [x, weights] = [doubles(node.tensor(0)), doubles(node.tensor(1))];
  const [bias, past] = [node.optionalTensor(2), node.optionalTensor(3)].map((input) => input && doubles(input));
  const silu = node.attributes.string("activation") !== "none";
  const outputs = [node.output(0), node.output(1)];
  const [y, present] = outputs.map(numberData);
  const line = new Float64Array(carried + length);
  for (let row = 0; row < batch * channels; row++) {
    const channel = row % channels;
    if (past !== undefined) line.set(past.subarray(row * carried, (row + 1) * carried));
    line.set(x.subarray(row * length, (row + 1) * length), carried);
    for (let i = 0; i < length; i++) {
      let sum = bias?.[channel] ?? 0;
      for (let tap = 0; tap < taps; tap++) sum += line[i + tap * dilation] * weights[channel * taps + tap];
      y[row * length + i] = silu ? sum / (1 + Math.exp(-sum)) : sum;
    }
    present.set(line.subarray(length), row * carried);
  }
  return outputs;
}
