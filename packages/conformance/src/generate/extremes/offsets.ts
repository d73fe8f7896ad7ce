import { type GraphValue, range } from "@sardonyx/core/kit";
import { dimsOf, type Generator, type Generators, type Layer, type Sketch } from "../sketch.ts";

/** Rounding the mean to float32 moves a result by this much for each unit of offset. A one-pass variance does far worse. */
const ERROR_PER_OFFSET = 2e-6;

/** A normalisation of values whose spread is small beside their mean. */
function afterOffset(layer: Layer): Generator {
  return (s) => {
    const offset = s.random.pick([100, 1000, -1000, 3000]);
    s.tolerance = { ...s.tolerance, relative: ERROR_PER_OFFSET * Math.abs(offset) };
    const dims = [s.random.int(1, 2), s.random.pick([2, 4, 6]), s.random.pick([16, 33, 100, 300])];
    return layer(s, s.input("float32", dims, [offset - 2, offset + 2]));
  };
}

const affine = (s: Sketch, size: number): GraphValue[] => range(2).map(() => s.weight("float32", [size], [0.5, 1.5]));

const layerNorm: Layer = (s, x) => s.op("LayerNormalization", [x, ...affine(s, dimsOf(x)[2])]);

/** As exporters wrote it before there was an operator. */
const spelledLayerNorm: Layer = (s, x) => {
  const mean = (value: GraphValue): GraphValue => s.op("ReduceMean", [value, s.ints([-1])]);
  const centred = s.op("Sub", [x, mean(x)]);
  const variance = s.op("Add", [mean(s.op("Pow", [centred, s.scalar("float32", 2)])), s.scalar("float32", 1e-5)]);
  const [scale, bias] = affine(s, dimsOf(x)[2]);
  return s.op("Add", [s.op("Mul", [s.op("Div", [centred, s.op("Sqrt", [variance])]), scale]), bias]);
};

const skipLayerNorm: Layer = (s, x) =>
  s.op("com.microsoft.SkipLayerNormalization", [x, s.input("float32", dimsOf(x)), ...affine(s, dimsOf(x)[2])]);

const trainingBatchNorm: Layer = (s, x) => {
  const parameters = [...affine(s, dimsOf(x)[1]), ...affine(s, dimsOf(x)[1])];
  return s.node("BatchNormalization", [x, ...parameters], { training_mode: 1 }, 3).outputs[0];
};

export const offsetGenerators: Generators = {
  OffsetLayerNorm: afterOffset((s, x) => {
    const summed = s.random.chance() ? x : s.op("Add", [x, s.input("float32", dimsOf(x))]);
    return s.random.pick([layerNorm, spelledLayerNorm, skipLayerNorm])(s, summed);
  }),
  OffsetGroupNorm: afterOffset((s, x) =>
    s.op("GroupNormalization", [x, ...affine(s, dimsOf(x)[1])], { num_groups: s.random.pick([1, 2, dimsOf(x)[1]]) }),
  ),
  OffsetOtherNorm: afterOffset((s, x) =>
    s.random.pick([
      () => s.op("InstanceNormalization", [x, ...affine(s, dimsOf(x)[1])]),
      () => s.op("MeanVarianceNormalization", [x], { axes: s.random.pick([[2], [0, 2], [-1], [1, 2]]) }),
      () => trainingBatchNorm(s, x),
      () => s.op(s.random.pick(["Softmax", "LogSoftmax"]), [x], { axis: s.random.axis(3) }),
      () => s.op("ReduceLogSumExp", [x, s.ints(s.random.axes(3))]),
    ])(),
  ),
};
