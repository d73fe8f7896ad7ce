import { type DType, dtypeInfo, type GraphValue, range, sameDims, tensorOf } from "@sardonyx/core/kit";
import { activation } from "../elementwise.ts";
import { concat, gather, pad, reshape, slice, split, transpose } from "../movement.ts";
import { batchNorm, reduce, softmax } from "../reductions.ts";
import { dimsOf, type Generators, type Layer, type Sketch } from "../sketch.ts";
import { averagePool, conv, imageDims, maxPool, resize } from "../windows.ts";

const number = (s: Sketch, value: number): GraphValue => s.scalar("float32", value);

/** A tensor of one element, whose rank may pass that of the value that it meets. */
function single(s: Sketch, value: number): GraphValue {
  return s.constant(tensorOf("float32", new Array(s.random.pick([0, 0, 1, 2, 5])).fill(1), [value]));
}

const commuted = (s: Sketch, op: string, a: GraphValue, b: GraphValue): GraphValue =>
  s.op(op, s.random.shuffle([a, b]));

function paddedWindow(s: Sketch): GraphValue {
  const { random } = s;
  const rank = random.int(1, 2);
  const x = s.input("float32", imageDims(s, rank, random.size(9)), [-2, random.pick([-1, 2])]);
  const pads = range(2).flatMap(() => [0, 0, ...random.ints(rank, 0, 2)]);
  const padded = s.op("Pad", [x, s.ints(pads), s.maybe(() => number(s, random.pick([0, 0, 1])))]);
  const cast = random.chance(0.2) ? s.op("Cast", [padded], { to: dtypeInfo.float32.code }) : padded;
  return random.pick<Layer>([maxPool, maxPool, averagePool, averagePool, conv])(s, cast);
}

/** Pads of chosen axes, which are counted from either end. */
const padAxes: Layer = (s, x) => {
  const axes = s.random.axes(dimsOf(x).length);
  const named = s.constant(tensorOf(s.random.pick(["int64", "int32"]), [axes.length], axes));
  const pads = s.ints(s.random.ints(2 * axes.length, 0, 2));
  return s.op("Pad", [x, pads, undefined, named], { mode: s.random.pick(["constant", "edge"]) });
};

const broadcast: Layer = (s, x) =>
  commuted(s, s.random.pick(["Add", "Mul", "Sub", "Max"]), x, s.operand("float32", s.random.narrowed(dimsOf(x))));

const BETWEEN_TRANSPOSES: readonly Layer[] = [
  pad,
  padAxes,
  padAxes,
  (s, x) => s.op("CenterCropPad", [x, s.ints([s.random.size(9)])], { axes: [s.random.axis(dimsOf(x).length)] }),
  slice,
  gather,
  concat,
  reshape,
  softmax,
  broadcast,
  activation,
  (s, x) => reduce(s, x, "Sum Mean Max Min L1 LogSumExp"),
  (s, x) => split(s, x).at(-1) ?? x,
  (s, x) => s.op("Tile", [x, s.ints(s.random.ints(dimsOf(x).length, 1, 2))]),
  (s, x) => s.op("Squeeze", [s.op("Unsqueeze", [x, s.ints([s.random.axis(dimsOf(x).length + 1)])])]),
  (s, x) => s.op("ArgMax", [x], { axis: s.random.axis(dimsOf(x).length), keepdims: s.random.chance() }),
  (s, x) => (dimsOf(x).length === 4 ? s.random.pick([resize, maxPool])(s, x) : x),
];

/** An optimiser pushes one Transpose through the operator to meet the other. */
function betweenTransposes(s: Sketch): GraphValue {
  s.opset = s.random.pick([20, 21, 23]);
  const x = transpose(s, s.input("float32", s.random.dims(s.random.int(2, 4), 300)));
  const y = s.random.pick(BETWEEN_TRANSPOSES)(s, x);
  return dimsOf(y).length > 1 ? transpose(s, y) : y;
}

const scaled: Layer = (s, x) => {
  const factor = single(s, s.random.pick([0.5, -2, 1]));
  return s.random.chance() ? commuted(s, "Mul", x, factor) : s.op("Div", [x, factor]);
};

const EPILOGUES: readonly Layer[] = [
  broadcast,
  broadcast,
  scaled,
  activation,
  (s, x) => (dimsOf(x).length > 1 ? batchNorm(s, x) : x),
  (s, x) => s.op("Sum", [x, s.input("float32", s.random.narrowed(dimsOf(x)))]),
  (s, x) => s.op("Clip", [s.op("Relu", [x]), ...[-1, s.random.pick([-0.5, 1])].map((bound) => number(s, bound))]),
];

function withEpilogue(s: Sketch, y: GraphValue): GraphValue {
  return range(s.random.int(1, 3)).reduce((x) => s.random.pick(EPILOGUES)(s, x), y);
}

function product(s: Sketch): GraphValue {
  const { random } = s;
  const size = random.size(6);
  const operand = (rank: number, isFed: boolean): GraphValue => {
    const x = s[isFed ? "input" : "operand"]("float32", new Array(rank).fill(size));
    return random.pick<Layer>([transpose, scaled, (_, same) => same])(s, x);
  };
  const [a, b] = [operand(random.int(1, 4), true), operand(random.pick([1, 2, 2, 3]), false)];
  if (dimsOf(a).at(-1) !== dimsOf(b).at(dimsOf(b).length > 1 ? -2 : -1)) return s.op("Neg", [a]);
  if (![a, b].every((x) => sameDims(x.dims, [size, size])) || random.chance()) return s.op("MatMul", [a, b]);
  const bias = s.maybe(() => s.operand("float32", random.narrowed([size, size])));
  return s.op("Gemm", [a, b, bias], {
    transA: random.chance(),
    alpha: random.pick([1, 2]),
    beta: random.pick([0, 1, 3]),
  });
}

/** The usual constant, or one that makes the pattern mean something else. */
const usually = (s: Sketch, value: number): GraphValue => single(s, s.random.chance(0.8) ? value : value * 1.5);

/** A LayerNormalization or its RMS kin spelled out, and graphs that only look like them. */
const spelledNorm: Layer = (s, x) => {
  const { random } = s;
  const dims = dimsOf(x);
  const axes = random.chance(0.6) ? [-1] : random.axes(dims.length);
  const mean = (value: GraphValue): GraphValue =>
    s.op("ReduceMean", [value, s.ints(random.chance(0.9) ? axes : random.axes(dims.length))]);
  const centred = random.chance() ? x : s.op("Sub", [x, mean(x)]);
  const squares = s.op("Pow", [centred, number(s, random.pick([2, 2, 2, 4]))]);
  const deviation = s.op("Sqrt", [s.op("Add", [mean(squares), single(s, 0.1)])]);
  const parameter = (): GraphValue => s.weight("float32", random.chance(0.7) ? dims.slice(-1) : random.narrowed(dims));
  const y = commuted(s, "Mul", s.op("Div", [centred, deviation]), parameter());
  return random.chance(0.7) ? commuted(s, "Add", y, parameter()) : y;
};

const recast = (s: Sketch, x: GraphValue, ...dtypes: readonly DType[]): GraphValue =>
  dtypes.reduce((value, dtype) => s.op("Cast", [value], { to: dtypeInfo[dtype].code }), x);

const IDIOMS: readonly Layer[] = [
  (s, x) => {
    const erf = s.op("Erf", [s.op("Div", [x, usually(s, Math.SQRT2)])]);
    return commuted(s, "Mul", commuted(s, "Mul", x, commuted(s, "Add", erf, usually(s, 1))), usually(s, 0.5));
  },
  (s, x) => commuted(s, "Mul", x, s.op("Sigmoid", [commuted(s, "Mul", x, usually(s, 1.702))])),
  (s, x) => s.op("Gelu", [broadcast(s, x)], { approximate: s.random.pick(["none", "tanh"]) }),
  (s, x) => commuted(s, "Mul", s.op("Div", [usually(s, 1), s.input("float32", dimsOf(x), [1, 2])]), x),
  (s, x) => s.op("Where", [s.op("Not", [s.input("bool", s.random.narrowed(dimsOf(x)))]), x, single(s, 3)]),
  (s, x) => s.op(s.random.pick(["Add", "Sub", "Mul"]), s.random.shuffle([x, single(s, s.random.int(0, 1))])),
  (s, x) => s.op("Expand", [x, s.ints(s.random.narrowed([1, ...dimsOf(x)]))]),
  (s, x) => recast(s, x, s.random.pick(["int32", "int8", "bool", "float16", "float64"]), "float32"),
  (s, x) => s.op("LayerNormalization", [broadcast(s, x), s.weight("float32", dimsOf(x).slice(-1))], { epsilon: 0.1 }),
  (s, x) => softmax(s, broadcast(s, x)),
  (s, x) => {
    const cubic = commuted(s, "Mul", s.op("Pow", [x, usually(s, 3)]), usually(s, 0.044715));
    const tanh = s.op("Tanh", [commuted(s, "Mul", commuted(s, "Add", x, cubic), usually(s, Math.sqrt(2 / Math.PI)))]);
    return commuted(s, "Mul", commuted(s, "Mul", x, usually(s, 0.5)), commuted(s, "Add", tanh, usually(s, 1)));
  },
  (s, x) => commuted(s, "Mul", x, s.op("HardSigmoid", [x], { alpha: s.random.pick([1 / 6, 0.2]) })),
  (s, x) => {
    const [size, step] = [dimsOf(x)[0], s.random.pick([1, 2, -1])];
    const first = s.random.int(-size, size - 1);
    const limit = s.fed(() => tensorOf("int64", [], [step > 0 ? s.random.int(first + 1, size) : -size - 1]));
    const places = s.op("Range", [s.scalar("int64", first), limit, s.scalar("int64", step)]);
    return s.op("ReduceSum", [s.op("Gather", [x, places]), s.ints([0])]);
  },
  (s, x) => {
    const quotient = s.op("Div", [s.scalar("int32", 1), s.input("int32", dimsOf(x), [1, 3])]);
    return commuted(s, "Mul", quotient, s.input("int32", dimsOf(x)));
  },
];

/** A product whose input is quantized in the run, with scales and a bias of any dims. */
function dynamicProduct(s: Sketch): GraphValue {
  const { random } = s;
  const [rows, depth] = [random.size(6), random.size(20)];
  const columns = random.chance() ? rows : random.size(6);
  const steps = s.input("int32", [rows, depth], [-127, 127]);
  // The ends of the range are always there, so that every input is a whole number of steps.
  const ends = s.constant(
    tensorOf(
      "int32",
      [rows, 2],
      range(rows).flatMap(() => [-128, 127]),
    ),
  );
  const x = recast(s, s.op("Concat", [steps, ends], { axis: 1 }), "float32");
  const [a, scale, zero] = s.node("DynamicQuantizeLinear", [x], {}, 3).outputs;
  const wZero = s.maybe(() => s.weight("int8", random.pick([[], [columns]])));
  const sums = s.op("MatMulInteger", [a, s.weight("int8", [depth + 2, columns], [-128, 127]), zero, wZero]);
  const factor = commuted(s, "Mul", scale, s.weight("float32", random.narrowed([rows, columns]), [1e-4, 2e-4]));
  return withEpilogue(s, commuted(s, "Mul", recast(s, sums, "float32"), factor));
}

/** Reads of neighbouring parts, which an optimiser turns into one Split. */
function parts(s: Sketch): GraphValue[] {
  const dims = s.random.ints(s.random.int(1, 3), 2, 4);
  const [x, axis] = [s.input("float32", dims), s.random.axis(dims.length)];
  const size = dims.at(axis) ?? 1;
  return s.random.shuffle(range(size)).map((i) => {
    const index = s.random.spell(i, size);
    const part = s.random.pick([
      () => s.op("Gather", [x, s.scalar("int64", index)], { axis }),
      () => s.op("Gather", [x, s.ints([index])], { axis }),
      () => s.op("Slice", [x, s.ints([index]), s.ints([i + 1]), s.ints([axis])]),
    ])();
    return s.op("Neg", [part]);
  });
}

const anyInput = (s: Sketch): GraphValue => s.input("float32", s.random.dims(s.random.pick([1, 2, 3, 3]), 300));

export const fusionGenerators: Generators = {
  FusedPad: paddedWindow,
  FusedTransposes: betweenTransposes,
  FusedConvEpilogue: (s) => withEpilogue(s, conv(s, s.input("float32", imageDims(s, s.random.pick([1, 2, 2]))))),
  FusedProductEpilogue: (s) => withEpilogue(s, product(s)),
  FusedNorm: (s) => {
    s.opset = s.random.pick([18, 21]);
    return s.op("Neg", [spelledNorm(s, anyInput(s))]);
  },
  FusedIdiom: (s) => s.op("Neg", [s.random.pick(IDIOMS)(s, s.op("Neg", [anyInput(s)]))]),
  FusedDynamicProduct: dynamicProduct,
  FusedParts: parts,
};
