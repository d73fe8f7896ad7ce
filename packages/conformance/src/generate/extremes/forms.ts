// Forms that the standard allows and that exporters seldom write.
import { type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { ANY_DTYPES, dimsOf, type Generators, type Sketch } from "../sketch.ts";

/** Pads that are longer than their axis, or that cut it. */
function pad(s: Sketch): GraphValue {
  const { random } = s;
  const dims = random.ints(random.int(1, 3), 3, 4);
  const mode = random.pick(["constant", "reflect", "edge", "wrap"]);
  const [least, most] = random.pick([
    [0, 9],
    [-1, 1],
  ]);
  return s.op("Pad", [s.input(random.pick(ANY_DTYPES), dims), s.ints(random.ints(2 * dims.length, least, most))], {
    mode,
  });
}

/** Any axes of any rank, and not only the sides of an image. */
function resize(s: Sketch): GraphValue {
  const { random } = s;
  const dims = random.ints(random.int(1, 5), 2, 4);
  const [axes, mode] = [random.axes(dims.length), random.pick(["nearest", "linear", "linear", "cubic"])];
  const factors = axes.map(() => random.pick([1, 2, 2, 0.5]));
  const target = random.chance()
    ? [s.constant(tensorOf("float32", [axes.length], factors))]
    : [undefined, s.ints(axes.map((axis, i) => Math.floor((dims.at(axis) ?? 1) * factors[i])))];
  return s.op("Resize", [s.input("float32", dims), undefined, ...target], {
    axes,
    mode,
    antialias: mode !== "nearest" && random.chance(0.3),
    exclude_outside: mode === "cubic" && random.chance(),
    coordinate_transformation_mode: random.pick(["half_pixel", "asymmetric", "half_pixel_symmetric"]),
  });
}

/** Either operand signed or not, with zero points for the whole, for each row or for each column. */
function integerProduct(s: Sketch): GraphValue {
  const { random } = s;
  const [rows, depth, columns] = range(3).map(() => random.size(20));
  const [left, right] = range(2).map(() => random.pick(["uint8", "int8"]));
  const whole = (dtype: string): [number, number] => (dtype === "int8" ? [-128, 127] : [0, 255]);
  const [a, b] = [s.input(left, [rows, depth], whole(left)), s.operand(right, [depth, columns], whole(right))];
  const [aDims, bDims] = [random.pick([[], [], [1], [rows]]), random.pick([[], [1], [columns]])];
  const [aZero, bZero] = [s.operand(left, aDims, whole(left)), s.operand(right, bDims, whole(right))];
  if (random.chance()) return s.op("MatMulInteger", [a, b, s.maybe(() => aZero, 0.8), s.maybe(() => bZero)]);
  s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
  const scale = (dims: readonly number[], least: number): GraphValue => s.weight("float32", dims, [least, 2 * least]);
  const output = [scale([], 0.1), s.weight(random.pick([left, left, right]), [])];
  return s.op("QLinearMatMul", [a, scale(aDims, 0.01), aZero, b, scale(bDims, 0.01), bZero, ...output]);
}

function integerConv(s: Sketch): GraphValue {
  const { random } = s;
  const [channels, filters] = [random.size(9), random.size(9)];
  const [left, right] = range(2).map(() => random.pick(["uint8", "int8"]));
  const whole = (dtype: string): [number, number] => (dtype === "int8" ? [-128, 127] : [0, 255]);
  const [x, w] = [
    s.input(left, [1, channels, 5, 4], whole(left)),
    s.operand(right, [filters, channels, 2, 3], whole(right)),
  ];
  const wDims = random.pick([[], [filters]]);
  const [xZero, wZero] = [s.weight(left, [], whole(left)), s.weight(right, wDims, whole(right))];
  const attributes = { pads: random.ints(4, 0, 1) };
  if (random.chance()) return s.op("ConvInteger", [x, w, xZero, wZero], attributes);
  s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
  const scale = (dims: readonly number[], least: number): GraphValue => s.weight("float32", dims, [least, 2 * least]);
  const output = [scale([], 0.2), s.weight(random.pick([left, left, right]), [])];
  return s.op("QLinearConv", [x, scale([], 0.01), xZero, w, scale(wDims, 0.01), wZero, ...output], attributes);
}

function convTranspose(s: Sketch): GraphValue {
  const { random } = s;
  const sides = random.ints(random.int(1, 3), 2, 4);
  const [kernel, strides] = [random.ints(sides.length, 1, 3), random.ints(sides.length, 1, 3)];
  const output_shape = sides.map((side, i) => (side - 1) * strides[i] + kernel[i] + random.int(-1, strides[i] - 1));
  const operands = [s.input("float32", [1, 2, ...sides]), s.weight("float32", [2, 3, ...kernel])];
  const auto_pad = s.maybe(() => random.pick(["SAME_UPPER", "SAME_LOWER"]));
  return s.op("ConvTranspose", operands, { strides, output_shape, auto_pad });
}

function others(s: Sketch): GraphValue | readonly GraphValue[] {
  const { random } = s;
  const x = s.input("float32", random.ints(3, 2, 4));
  const dims = dimsOf(x);
  const index = (dtype: "int32" | "int64", value: number | bigint): GraphValue =>
    s.constant(tensorOf(dtype, [1], [value]));
  const indexDType = random.pick(["int32", "int64"]);
  const far = indexDType === "int32" ? 2 ** 31 - 1 : 2n ** 63n - 1n;
  return random.pick([
    () =>
      s.op("Slice", [
        x,
        ...[
          random.pick([-1, far, -far, 0]),
          random.pick([far, -far, 0]),
          random.axis(3),
          random.pick([1, -1, far, -far]),
        ].map((value) => index(indexDType, value)),
      ]),
    () =>
      s.op("LayerNormalization", [x, ...range(2).map(() => s.weight("float32", random.narrowed(dims)))], {
        axis: random.axis(3),
        epsilon: 0.1,
      }),
    () =>
      s.op(
        "OneHot",
        [
          s.input(random.pick(["float32", "int8", "uint8", "int32"]), [4], [0, 5]),
          s.scalar(random.pick(["float32", "int32"]), 4),
          s.weight(random.pick(ANY_DTYPES), [2]),
        ],
        { axis: random.axis(2) },
      ),
    () => s.op("CumSum", [x, s.scalar("int32", random.axis(3))], { exclusive: 1, reverse: random.chance() }),
    () => s.op("GatherND", [x, s.input("int64", [dims[0], 2, 1], [-2, 1])], { batch_dims: 1 }),
    () => s.op("ReverseSequence", [x, s.input("int64", [dims[0]], [0, dims[1]])], { batch_axis: 0, time_axis: 1 }),
    () => s.op("ReduceSumSquare", [x, s.maybe(() => s.ints([]))], { noop_with_empty_axes: 1 }),
    () => s.op(random.pick(["ReduceL1", "ReduceL2", "ReduceLogSumExp"]), [x], { noop_with_empty_axes: 1 }),
    () =>
      s.op(
        "PRelu",
        [s.input(random.pick(["int32", "int64", "float64"]), dims)].flatMap((each) => [each, each]),
      ),
    () =>
      s.op(random.pick(["MaxPool", "AveragePool"]), [s.input("float32", [1, 2, 3, 3, 2, 3])], {
        kernel_shape: [2, 1, 2, 2],
      }),
    () => s.op("Conv", [s.input("float32", [1, 2, 3, 3, 2, 3]), s.weight("float32", [2, 2, 2, 1, 2, 2])]),
    () =>
      s.op(random.pick(["GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"]), [
        s.input("float32", random.ints(random.pick([3, 6]), 1, 3)),
      ]),
    () =>
      s.op("LRN", [s.input("float32", random.ints(random.pick([3, 5]), 2, 4))], { size: random.int(1, 3), alpha: 0.3 }),
    () =>
      s.op("BatchNormalization", [s.input("float32", [5]), ...range(4).map(() => s.weight("float32", [1], [1, 2]))]),
    () =>
      s.op("Einsum", [s.input("float32", [3, 3, 2]), s.input("float32", [random.pick([1, 2])])], {
        equation: random.pick(["iij,j->i", "iiJ,J", "...j,j"]),
      }),
    () =>
      s.op("STFT", [s.input("float32", [2, 20, 2]), s.scalar("int32", 3), s.weight("float32", [6])], { onesided: 0 }),
    () =>
      s.op(random.pick(["DepthToSpace", "SpaceToDepth"]), [s.input(random.pick(ANY_DTYPES), [1, 4, 2, 4])], {
        blocksize: 2,
      }),
  ])();
}

export const formGenerators: Generators = {
  RarePad: pad,
  RareResize: resize,
  RareIntegerProduct: integerProduct,
  RareIntegerConv: integerConv,
  RareConvTranspose: convTranspose,
  RareForm: others,
};
