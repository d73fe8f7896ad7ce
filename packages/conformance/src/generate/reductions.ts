import { type GraphValue, range } from "@sardonyx/core/kit";
import { alone, dimsOf, type Generators, NUMBER_DTYPES, type Sketch } from "./sketch.ts";
import { imageDims } from "./windows.ts";

export function reduce(s: Sketch, x: GraphValue, ops = "Mean Mean Sum Max Min L2"): GraphValue {
  const rank = dimsOf(x).length;
  const axes = s.maybe(() => s.ints(s.random.chance() ? [s.random.axis(rank)] : s.random.axes(rank)), 0.9);
  return s.op(`Reduce${s.random.pick(ops.split(" "))}`, [x, axes], { keepdims: s.random.chance(0.6) });
}

export function softmax(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.maybe(() => s.random.axis(dimsOf(x).length));
  return s.op(s.random.pick(["Softmax", "Softmax", "LogSoftmax"]), [x], { axis });
}

// A tiny epsilon would magnify rounding errors wherever a short row's values happen to lie close together.
const EPSILON = 1e-2;

function scaleAndBias(s: Sketch, dims: readonly number[]): GraphValue[] {
  return [s.weight("float32", dims, [0.5, 1.5]), s.weight("float32", dims, [-1, 1])];
}

export function layerNorm(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.random.chance(0.7) ? -1 : s.random.axis(dimsOf(x).length);
  const parameters = scaleAndBias(s, dimsOf(x).slice(axis)).slice(0, s.random.int(1, 2));
  return s.op("LayerNormalization", [x, ...parameters], { axis, epsilon: EPSILON });
}

export function batchNorm(s: Sketch, x: GraphValue): GraphValue {
  const channels = [dimsOf(x)[1]];
  const [variance, mean] = scaleAndBias(s, channels);
  return s.op("BatchNormalization", [x, ...scaleAndBias(s, channels), mean, variance], { epsilon: EPSILON });
}

export function instanceNorm(s: Sketch, x: GraphValue): GraphValue {
  return s.op("InstanceNormalization", [x, ...scaleAndBias(s, [dimsOf(x)[1]])], { epsilon: EPSILON });
}

function groupsFor(s: Sketch, x: GraphValue): number {
  const channels = dimsOf(x)[1];
  return s.random.pick(range(channels, 1).filter((groups) => channels % groups === 0));
}

function groupNorm(s: Sketch, x: GraphValue): GraphValue {
  const num_groups = groupsFor(s, x);
  return s.op("GroupNormalization", [x, ...scaleAndBias(s, [dimsOf(x)[1]])], { num_groups, epsilon: EPSILON });
}

/** As PyTorch exports it. */
function spelledGroupNorm(s: Sketch, x: GraphValue): GraphValue {
  const grouped = s.op("Reshape", [x, s.ints([0, groupsFor(s, x), -1])]);
  return s.op("Reshape", [instanceNorm(s, grouped), s.op("Shape", [x])], { allowzero: 1 });
}

function rmsNorm(s: Sketch, x: GraphValue): GraphValue {
  s.opset = 23;
  const axis = s.random.axis(dimsOf(x).length);
  return s.op("RMSNormalization", [x, s.weight("float32", dimsOf(x).slice(axis))], { axis, epsilon: EPSILON });
}

function argExtreme(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const attributes = {
    axis: random.axis(dimsOf(x).length),
    keepdims: random.chance(),
    select_last_index: random.chance(0.3),
  };
  return s.op(random.pick(["ArgMax", "ArgMin"]), [x], attributes);
}

function topK(s: Sketch): readonly GraphValue[] {
  const dims = s.random.dims();
  const axis = s.random.axis(dims.length);
  const inputs = [s.input(s.random.pick(NUMBER_DTYPES), dims), s.ints([s.random.int(1, dims.at(axis) ?? 1)])];
  return s.node("TopK", inputs, { axis, largest: s.random.chance(0.7) }, 2).outputs;
}

/** With many ties, and in bytes with the extremes of the dtype. */
function longTopK(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const length = random.pick([256, 257, 1024, random.int(256, 700)]);
  const others = random.ints(random.int(0, 2), 1, 3);
  const axis = random.int(0, others.length);
  const dtype = random.pick(["float32", "float64", "int32", "int64", "uint8", "int8"]);
  const x = s.input(dtype, others.toSpliced(axis, 0, length), dtype === "uint8" ? [0, 255] : [-128, 127]);
  const k = s.ints([random.pick([3, length, random.int(3, 40)])]);
  return s.node("TopK", [x, k], { axis, largest: random.chance() }, 2).outputs;
}

function cumSum(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.scalar("int64", s.random.axis(dimsOf(x).length));
  return s.op("CumSum", [x, axis], { exclusive: s.random.chance(0.3), reverse: s.random.chance(0.3) });
}

function dft(s: Sketch): GraphValue {
  const { random } = s;
  const [isInverse, isOneSided] = [random.chance(0.3), random.chance(0.4)];
  const x = s.input("float32", [
    ...random.dims(random.int(2, 3), 300),
    isInverse || (!isOneSided && random.chance()) ? 2 : 1,
  ]);
  const length = s.maybe(() => s.scalar("int64", random.size() + 1), 0.3);
  const axis = s.scalar("int64", random.int(1, dimsOf(x).length - 2));
  return s.op("DFT", [x, length, axis], { inverse: isInverse, onesided: isOneSided && !isInverse });
}

function stft(s: Sketch): GraphValue {
  const { random } = s;
  const length = random.size() + 1;
  const signal = s.input("float32", [random.int(1, 2), length + random.size(70), 1]);
  const [step, window] = [s.scalar("int64", random.size(16)), s.maybe(() => s.weight("float32", [length]))];
  return s.op("STFT", [signal, step, window, s.scalar("int64", length)], { onesided: random.chance(0.7) });
}

export const reductionGenerators: Generators = {
  Reduce: alone((s, x) => reduce(s, x, "Sum Mean Max Min L1 L2 SumSquare LogSumExp"), ["float32"]),
  ReducePositive: (s) => reduce(s, s.input("float32", s.random.dims(undefined, 100), [0.6, 1.5]), "Prod LogSum"),
  ReduceTyped: alone((s, x) => reduce(s, x, "Sum Max Min L1 SumSquare"), ["int32", "int64", "float64"]),
  ArgExtreme: alone(argExtreme, NUMBER_DTYPES),
  TopK: topK,
  LongTopK: longTopK,
  CumSum: alone(cumSum, NUMBER_DTYPES),
  Softmax: alone(softmax, ["float32"]),
  SoftmaxOpset11: (s) => {
    s.opset = 11;
    return softmax(s, s.input("float32", s.random.dims(s.random.int(2, 4))));
  },
  LayerNormalization: alone(layerNorm, ["float32"]),
  BatchNormalization: alone(batchNorm, ["float32"], 2),
  InstanceNormalization: alone(instanceNorm, ["float32"], 3),
  GroupNormalization: alone(groupNorm, ["float32"], 3),
  SpelledGroupNorm: alone(spelledGroupNorm, ["float32"], 3),
  RMSNormalization: alone(rmsNorm, ["float32"]),
  LpNormalization: alone(
    (s, x) => s.op("LpNormalization", [x], { axis: s.random.axis(dimsOf(x).length), p: s.random.int(1, 2) }),
    ["float32"],
  ),
  LRN: (s) => s.op("LRN", [s.input("float32", imageDims(s))], { size: s.random.pick([1, 3, 5]), alpha: 0.3 }),
  DFT: dft,
  STFT: stft,
};
