import { type DType, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { concat, gather, pad, slice, split, transpose } from "../movement.ts";
import { reduce, softmax } from "../reductions.ts";
import { dimsOf, dtypeOf, type Generators, type Layer, type Sketch } from "../sketch.ts";
import { imageDims, slidingWindow } from "../windows.ts";

const RARE_FLOATS: readonly DType[] = ["float64", "float16", "bfloat16"];
const RARE_DTYPES: readonly DType[] = ["float64", "float16", "int8", "uint8", "int16", "uint16", "uint32", "uint64"];

const axisOf = (s: Sketch, x: GraphValue): number => s.random.axis(dimsOf(x).length);
const like = (s: Sketch, x: GraphValue, dims = dimsOf(x)): GraphValue => s.operand(dtypeOf(x), dims);

const scatter: Layer = (s, x) => {
  const dims = dimsOf(x).with(0, 1);
  const reduction = s.random.pick(["none", "add", "mul", "max", "min"]);
  const [op, indexDims] = s.random.pick([
    ["ScatterElements", dims],
    ["ScatterND", [1, 1]],
  ]);
  return s.op(op, [x, s.input("int64", indexDims, [-1, 0]), like(s, x, dims)], { reduction });
};

const ON_ANY_DTYPE: readonly Layer[] = [
  scatter,
  scatter,
  pad,
  slice,
  gather,
  concat,
  transpose,
  (s, x) => split(s, x)[0],
  (s, x) => s.op("Tile", [x, s.ints(dimsOf(x).map(() => 2))]),
  (s, x) => s.op("Expand", [x, s.ints([2, ...dimsOf(x)])]),
  (s, x) => s.op("Trilu", [s.op("Unsqueeze", [x, s.ints([0])])]),
  (s, x) => s.op("Where", [s.input("bool", dimsOf(x)), x, like(s, x)]),
  (s, x) => s.op(s.random.pick(["Add", "Mul", "Max", "Min", "Equal", "Less"]), [x, like(s, x)]),
  (s, x) => s.op(s.random.pick(["Abs", "Sign", "Clip"]), [x]),
  (s, x) => s.op("ArgMin", [x], { axis: axisOf(s, x) }),
  (s, x) => s.op("Einsum", [x], { equation: "...i->..." }),
  (s, x) => s.op("OneHot", [s.input("int32", [3], [-4, 3]), s.scalar("int64", 4), like(s, x, [2])]),
];

const window = (s: Sketch, x: GraphValue): ReturnType<typeof slidingWindow> => slidingWindow(s, dimsOf(x).slice(2));
const perChannel = (s: Sketch, x: GraphValue): GraphValue => s.weight(dtypeOf(x), [dimsOf(x)[1]], [0.5, 1.5]);

const ON_IMAGES: readonly Layer[] = [
  softmax,
  (s, x) => s.op(`Reduce${s.random.pick(["Sum", "Mean", "Max", "L1", "L2", "LogSumExp"])}`, [x, s.ints([-1, 1])]),
  (s, x) => s.op(s.random.pick("Sin Softplus Elu Selu HardSwish Mish Round Softsign".split(" ")), [x]),
  (s, x) => s.op(s.random.pick(["MaxPool", "AveragePool", "LpPool"]), [x], window(s, x)),
  (s, x) => s.op(s.random.pick(["GlobalAveragePool", "GlobalMaxPool", "Hardmax", "LpNormalization"]), [x]),
  (s, x) => s.op("Conv", [x, like(s, x, [2, dimsOf(x)[1], 1, 1]), s.maybe(() => like(s, x, [2]))]),
  (s, x) => s.op("InstanceNormalization", [x, perChannel(s, x), perChannel(s, x)], { epsilon: 0.1 }),
  (s, x) => s.op("BatchNormalization", [x, ...range(4).map(() => perChannel(s, x))]),
  (s, x) => s.op("Resize", [x, undefined, s.constant(tensorOf("float32", [4], [1, 1, 2, 2]))], { mode: "linear" }),
  (s, x) => s.op("LRN", [x], { size: s.random.int(1, 4) }),
];

/** No engine has these in float64. */
const ON_NARROW_IMAGES: readonly Layer[] = [
  ...ON_IMAGES,
  (s, x) => s.op(s.random.pick(["Erf", "Tan", "Atan", "Cosh"]), [x]),
  (s, x) => s.op("ConvTranspose", [x, like(s, x, [dimsOf(x)[1], 2, 2, 2])], { strides: [2, 1] }),
];

function recurrent(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [op, gates] = random.pick([
    ["RNN", 1],
    ["GRU", 3],
    ["LSTM", 4],
  ]);
  const dtype = random.pick(["float64", "float64", "float32"]);
  const [steps, batch, width, hidden] = random.ints(4, 1, 4);
  const direction = random.pick(["forward", "reverse", "bidirectional"]);
  const [count, layout] = [direction === "bidirectional" ? 2 : 1, random.chance(0.3)];
  const weight = (...dims: number[]): GraphValue => s.weight(dtype, [count, ...dims], [-0.5, 0.5]);
  const state = (): GraphValue | undefined =>
    s.maybe(() => s.input(dtype, layout ? [batch, count, hidden] : [count, batch, hidden]));
  const inputs = [
    s.input(dtype, layout ? [batch, steps, width] : [steps, batch, width]),
    weight(gates * hidden, width),
    weight(gates * hidden, hidden),
    s.maybe(() => weight(2 * gates * hidden)),
    s.maybe(() => s.input("int32", [batch], [1, steps]), 0.3),
    state(),
    ...(op === "LSTM" ? [state(), s.maybe(() => weight(3 * hidden), 0.3)] : []),
  ];
  const linear_before_reset = op === "GRU" ? random.chance() : undefined;
  const attributes = { hidden_size: hidden, direction, layout, linear_before_reset, clip: s.maybe(() => 0.8, 0.2) };
  return s.node(op, inputs, attributes, op === "LSTM" ? 3 : 2).outputs;
}

/** Splits whose last part is smaller than the others, or empty. */
function unevenSplit(s: Sketch): readonly GraphValue[] {
  const num_outputs = s.random.int(1, 4);
  const part = s.random.int(1, 3);
  const size = part * num_outputs - s.random.int(0, Math.min(part, num_outputs - 1));
  const x = s.input("float32", [2, size]);
  return s.node("Split", [x], { axis: s.random.spell(1, 2), num_outputs }, num_outputs).outputs;
}

const ON_EMPTY: readonly Layer[] = [
  transpose,
  softmax,
  (s, x) => reduce(s, x, "L2 LogSumExp"),
  (s, x) => s.op("CumSum", [x, s.scalar("int64", axisOf(s, x))]),
  (s, x) => s.op("Tile", [x, s.ints(s.random.ints(3, 0, 2))]),
  (s, x) => s.op("Pad", [x, s.ints(s.random.ints(6, 0, 1))]),
  (s, x) => s.op("Flatten", [x], { axis: axisOf(s, x) }),
  (s, x) => s.op("Expand", [x, s.ints([2, 1, 1, 1])]),
  (s, x) => s.op("Trilu", [x]),
  (s, x) => s.op("Gather", [x, s.input("int64", [0])], { axis: axisOf(s, x) }),
  (s, x) => s.op("MatMul", [x, like(s, x, [...s.random.narrowed([dimsOf(x)[0]]), dimsOf(x)[2], s.random.int(0, 2)])]),
  (s, x) => s.op("Gemm", [s.op("Flatten", [x], { axis: 2 }), like(s, x, [dimsOf(x)[2], 2]), like(s, x, [2])]),
  (s, x) => s.op("Einsum", [x, x], { equation: "bij,bkj->bik" }),
  (s, x) => s.op("LayerNormalization", [x, like(s, x, [dimsOf(x)[2]])]),
  (s, x) => s.op("Where", [s.input("bool", dimsOf(x)), x, like(s, x, [1])]),
  (s, x) => s.node("TopK", [x, s.ints([0])], { axis: axisOf(s, x) }, 2).outputs[0],
];

const ON_EMPTY_BATCH: readonly Layer[] = [...ON_NARROW_IMAGES, (s, x) => s.op("ArgMax", [x], { axis: -1 })];

const ON_SCALAR: readonly Layer[] = [
  (s, x) => s.op(`Reduce${s.random.pick(["Sum", "Max", "Mean", "Prod", "L2"])}`, [x], { keepdims: s.random.chance() }),
  (s, x) => s.op(s.random.pick(["Transpose", "Squeeze", "Clip", "Relu"]), [x]),
  (s, x) => s.op(s.random.pick(["Expand", "Reshape", "Tile"]), [x, s.ints([])]),
  (s, x) => s.op("Einsum", [x, x], { equation: ",->" }),
  (s, x) => s.op("Flatten", [x], { axis: 0 }),
];

function degenerate(s: Sketch): GraphValue {
  const { random } = s;
  if (random.chance(0.15)) return random.pick(ON_SCALAR)(s, s.input("float32", []));
  if (random.chance(0.3)) return random.pick(ON_EMPTY_BATCH)(s, s.input("float32", imageDims(s, 2, 3).with(0, 0)));
  return random.pick(ON_EMPTY)(s, s.input("float32", random.ints(3, 1, 3).with(random.int(0, 2), 0)));
}

/** Transforms along any axis, of any length, to and from half a spectrum. */
function fourier(s: Sketch): GraphValue {
  const { random } = s;
  const [inverse, onesided] = [random.chance(), random.chance()];
  const dims = [...random.ints(random.int(1, 3), 2, 7), onesided ? Number(inverse) + 1 : random.int(1, 2)];
  const length = s.maybe(() => s.scalar(random.pick(["int64", "int32"]), random.int(1, 12)));
  const axis = s.maybe(() => s.scalar("int64", random.spell(random.int(0, dims.length - 2), dims.length)), 0.8);
  return s.op("DFT", [s.input(random.pick(["float32", "float64"]), dims), length, axis], { inverse, onesided });
}

export const cornerGenerators: Generators = {
  RareDType: (s) => s.random.pick(ON_ANY_DTYPE)(s, s.input(s.random.pick(RARE_DTYPES), s.random.dims(undefined, 100))),
  RareFloat: (s) => {
    s.opset = 22;
    const x = s.input(s.random.pick(RARE_FLOATS), imageDims(s, 2, s.random.size(4)));
    return s.random.pick(x.dtype === "float64" ? ON_IMAGES : ON_NARROW_IMAGES)(s, x);
  },
  RareRecurrent: recurrent,
  RareSplit: unevenSplit,
  RareSize: degenerate,
  RareEmptyReduce: (s) => {
    const x = s.input(s.random.pick(["float32", "int64"]), s.random.ints(3, 1, 3).with(s.random.int(0, 2), 0));
    const op = `Reduce${s.random.pick(["Sum", "Prod", "L1", "SumSquare", "Max", "Min"])}`;
    return s.op(op, [x, s.ints([s.random.int(-3, 0)])], { keepdims: s.random.chance() });
  },
  RareFourier: fourier,
};
