import { elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { AttributeInputs } from "@sardonyx/core/tooling";
import { balanced, dimsOf, type Generators, type Sketch } from "./sketch.ts";

const LARGEST_SIDES = [0, 40, 14, 6];

/** `[batch, channels, …sides]`. */
export function imageDims({ random }: Sketch, rank = 2, channels: number = random.size(20)): number[] {
  return [random.pick([1, 1, 2, 3]), channels, ...range(rank).map(() => random.size(LARGEST_SIDES[rank]))];
}

interface WindowOptions {
  readonly kernel?: number;
  readonly dilates?: boolean;
}

/** A window that fits the sides, and whose every position covers some of the input. */
export function slidingWindow(
  { random }: Sketch,
  sides: readonly number[],
  { kernel: side, dilates = true }: WindowOptions = {},
): AttributeInputs & { readonly kernel_shape: number[] } {
  const rank = sides.length;
  const either = (most: number, probability: number): number[] =>
    random.chance() ? random.ints(rank, 1, most) : new Array(rank).fill(random.chance(probability) ? 2 : 1);
  const wanted =
    side === undefined ? (random.chance() ? random.ints(rank, 1, 5) : sides.map(() => 3)) : sides.map(() => side);
  const strides = either(3, 0.4);
  if (random.chance(0.15)) {
    const fitting = wanted.map((size, i) => Math.min(size, sides[i]));
    const auto_pad = random.pick(["SAME_UPPER", "SAME_LOWER", "VALID"]);
    return { kernel_shape: fitting, strides: strides.map((stride, i) => Math.min(stride, fitting[i])), auto_pad };
  }
  const dilations = (dilates && random.chance(0.3) ? either(3, 1) : sides.map(() => 1)).map((step, i) =>
    Math.min(step, sides[i]),
  );
  const isCentred = random.chance();
  const pads = [...wanted, ...wanted].map((size) => (isCentred ? (size - 1) >> 1 : random.int(0, size - 1)));
  const kernel_shape = wanted.map((size, i) =>
    (size - 1) * dilations[i] < sides[i] + pads[i] + pads[rank + i] ? size : 1,
  );
  const fitted = pads.map((pad, i) => Math.min(pad, kernel_shape[i % rank] - 1));
  return { kernel_shape, strides, pads: fitted, dilations: dilates ? dilations : undefined };
}

interface ConvOptions extends WindowOptions {
  readonly group?: number;
  readonly filters?: number;
}

export function conv(s: Sketch, x: GraphValue, options: ConvOptions = {}): GraphValue {
  const [, channels, ...sides] = dimsOf(x);
  const { group = 1, filters = group * s.random.size(Math.ceil(34 / group)) } = options;
  const window = slidingWindow(s, sides, options);
  const filter = [channels / group, ...window.kernel_shape];
  const w = s.operand("float32", [filters, ...filter], balanced(elementCount(filter)));
  const bias = s.maybe(() => s.operand("float32", [filters]), 0.7);
  return s.op("Conv", [x, w, bias], { ...window, group, kernel_shape: s.maybe(() => window.kernel_shape) });
}

export function depthwiseConv(s: Sketch, x: GraphValue): GraphValue {
  const group = dimsOf(x)[1];
  return conv(s, x, { group, filters: group * s.random.pick([1, 1, 1, 2]) });
}

export function convTranspose(s: Sketch, x: GraphValue, group = 1): GraphValue {
  const { random } = s;
  const [, channels, ...sides] = dimsOf(x);
  const [kernel, strides] = [random.ints(sides.length, 1, 4), random.ints(sides.length, 1, 3)];
  const filters = random.size(9);
  const w = s.operand("float32", [channels, filters, ...kernel], balanced(channels / group));
  return s.op("ConvTranspose", [x, w, s.maybe(() => s.operand("float32", [filters * group]))], {
    group,
    strides,
    dilations: s.maybe(() => random.ints(sides.length, 1, 2), 0.3),
    pads: s.maybe(() => [...kernel, ...kernel].map((size) => random.int(0, (size - 1) >> 1))),
    output_padding: s.maybe(() => strides.map((stride) => random.int(0, stride - 1)), 0.3),
  });
}

/** Onto one channel with a long stride, as an inverse STFT is. */
function overlapAdd(s: Sketch): GraphValue {
  const { random } = s;
  const [channels, stride] = [random.size(20), random.pick([2, 8, 16, 21, 40])];
  const kernel = stride * random.int(1, 4);
  const x = s.input("float32", [random.int(1, 2), channels, random.int(1, 30)]);
  const w = s.operand("float32", [channels, 1, kernel], balanced(channels));
  return s.op("ConvTranspose", [x, w, s.maybe(() => s.operand("float32", [1]))], {
    strides: [stride],
    pads: s.maybe(() => random.ints(2, 0, (kernel - 1) >> 1)),
    output_padding: s.maybe(() => [random.int(0, stride - 1)], 0.3),
  });
}

function poolAttributes(s: Sketch, x: GraphValue): AttributeInputs {
  const window = slidingWindow(s, dimsOf(x).slice(2));
  return { ...window, ceil_mode: window.auto_pad === undefined && s.random.chance(0.3) };
}

export function maxPool(s: Sketch, x: GraphValue): GraphValue {
  return s.op("MaxPool", [x], poolAttributes(s, x));
}

export function averagePool(s: Sketch, x: GraphValue): GraphValue {
  return s.op("AveragePool", [x], { ...poolAttributes(s, x), count_include_pad: s.random.chance() });
}

export function globalPool(s: Sketch, x: GraphValue): GraphValue {
  return s.op(s.random.pick(["GlobalAveragePool", "GlobalMaxPool"]), [x]);
}

export function resize(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const [batch, channels, ...sides] = dimsOf(x);
  const mode = random.pick(sides.length === 2 ? ["nearest", "linear", "linear", "cubic"] : ["nearest", "linear"]);
  // Nearest keeps to scales that floats hold exactly, where no rounding error can choose the other neighbour.
  const scales = sides.map((side) => random.pick(side % 2 === 0 ? [0.5, 1, 2, 2, 4] : [1, 2, 2]));
  const sizes = sides.map((side, i) => (mode === "nearest" ? side * scales[i] : random.int(1, 2 * side + 1)));
  const transforms = [
    "half_pixel",
    "asymmetric",
    "pytorch_half_pixel",
    ...(mode === "nearest" ? [] : ["align_corners"]),
  ];
  const target = random.chance()
    ? [s.constant(tensorOf("float32", [sides.length + 2], [1, 1, ...scales]))]
    : [undefined, s.ints([batch, channels, ...sizes])];
  return s.op("Resize", [x, undefined, ...target], {
    mode,
    coordinate_transformation_mode: random.pick(transforms),
    nearest_mode: random.pick(["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]),
  });
}

function image(s: Sketch, rank: number = s.random.pick([1, 2, 2, 2, 3]), channels?: number): GraphValue {
  return s.input("float32", imageDims(s, rank, channels));
}

function grouped(layer: (s: Sketch, x: GraphValue, group: number) => GraphValue): (s: Sketch) => GraphValue {
  return (s) => {
    const group = s.random.int(2, 4);
    return layer(s, image(s, s.random.pick([1, 2, 2]), group * s.random.size(8)), group);
  };
}

export const windowGenerators: Generators = {
  Conv: (s) => conv(s, image(s, 2)),
  Conv1d: (s) => conv(s, image(s, 1)),
  Conv3d: (s) => conv(s, image(s, 3, s.random.size(5))),
  ConvPointwise: (s) => conv(s, image(s, 2, s.random.size(70)), { kernel: 1 }),
  ConvDepthwise: (s) => depthwiseConv(s, image(s, s.random.pick([1, 2, 2, 2]), s.random.size(36))),
  ConvGrouped: grouped((s, x, group) => conv(s, x, { group })),
  ConvTranspose: (s) => convTranspose(s, image(s, undefined, s.random.size(9))),
  ConvTransposeGrouped: grouped(convTranspose),
  ConvTransposeOverlapAdd: overlapAdd,
  MaxPool: (s) => maxPool(s, image(s)),
  MaxPoolIndices: (s) => {
    const x = image(s);
    return s.node("MaxPool", [x], { ...poolAttributes(s, x), storage_order: s.random.chance() }, 2).outputs;
  },
  AveragePool: (s) => averagePool(s, image(s)),
  LpPool: (s) => {
    const x = image(s);
    return s.op("LpPool", [x], { ...slidingWindow(s, dimsOf(x).slice(2)), p: s.random.int(1, 3) });
  },
  GlobalPool: (s) => globalPool(s, image(s)),
  Resize: (s) => resize(s, image(s, undefined, s.random.size(9))),
  ResizeOpset13: (s) => {
    s.opset = 13;
    const scales = tensorOf("float32", [4], [1, 1, ...s.random.floats(2, 0.5, 2.5)]);
    const x = s.input("float32", [1, 2, ...s.random.ints(2, 4, 13)]);
    const coordinate_transformation_mode = s.random.pick(["align_corners", "align_corners", "pytorch_half_pixel"]);
    return s.op("Resize", [x, undefined, s.constant(scales)], { mode: "linear", coordinate_transformation_mode });
  },
  GridSample: (s) => {
    const x = image(s, 2, s.random.size(5));
    const grid = s.input("float32", [dimsOf(x)[0], s.random.size(7), s.random.size(7), 2], [-1.3, 1.3]);
    const padding_mode = s.random.pick(["zeros", "border"]);
    return s.op("GridSample", [x, grid], { padding_mode, align_corners: s.random.chance() });
  },
};
