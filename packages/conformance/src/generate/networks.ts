import { elementCount, type GraphValue, sameDims, tensorOf } from "@sardonyx/core/kit";
import { activation } from "./elementwise.ts";
import { concat, gather, pad, reshape, reshapeByShape, slice, split, transpose } from "./movement.ts";
import { dense, gemm } from "./products.ts";
import { batchNorm, instanceNorm, layerNorm, reduce, softmax } from "./reductions.ts";
import { dimsOf, type Generator, type Generators, type Layer, type Sketch } from "./sketch.ts";
import { averagePool, conv, convTranspose, depthwiseConv, globalPool, imageDims, maxPool, resize } from "./windows.ts";

/** Past this size a value is only made smaller, which keeps every network quick to run. */
const LARGE = 3000;

/** A layer, and the least and greatest rank that it takes. */
type Choice = readonly [layer: Layer, leastRank: number, mostRank?: number];

function earlierValues(s: Sketch): GraphValue[] {
  return [...s.inputs.keys(), ...s.nodes.flatMap(({ outputs }) => outputs)].filter(({ dtype }) => dtype === "float32");
}

/** Joins `x` to an earlier value that broadcasts to it, as residual connections and gates do. */
function join(s: Sketch, x: GraphValue): GraphValue {
  const dims = dimsOf(x);
  const fits = (other: readonly number[]): boolean =>
    other.length <= dims.length && other.every((dim, axis) => dim === 1 || dim === dims.at(axis - other.length));
  const other = s.random.pick(earlierValues(s).filter((value) => fits(dimsOf(value))));
  const op = s.random.pick(["Add", "Add", "Sub", "Max", "Mul"]);
  return s.op(op, s.random.shuffle([x, op === "Mul" ? s.op("Sigmoid", [other]) : other]));
}

function withConstant(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const op = random.pick(["Add", "Sub", "Mul", "Div"]);
  const neutral = op === "Add" || op === "Sub" ? 0 : 1;
  const byChannel = dimsOf(x).map((dim, axis) => (axis === 1 ? dim : 1));
  const constant = random.chance(0.15)
    ? s.scalar("float32", neutral)
    : s.weight("float32", random.chance() ? byChannel : random.narrowed(dimsOf(x)), [0.5, 1.5]);
  return s.op(op, op === "Div" ? [x, constant] : random.shuffle([x, constant]));
}

function concatEarlier(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.random.chance() ? Math.min(1, dimsOf(x).length - 1) : s.random.axis(dimsOf(x).length);
  const fits = (dims: readonly number[]): boolean =>
    dims.length === dimsOf(x).length && sameDims(dims.with(axis, 0), dimsOf(x).with(axis, 0));
  return s.op("Concat", [x, s.random.pick(earlierValues(s).filter((value) => fits(dimsOf(value))))], { axis });
}

function selfAttention(s: Sketch, x: GraphValue): GraphValue {
  const axes = dimsOf(x).map((_, axis) => axis);
  const perm = [...axes.slice(0, -2), ...axes.slice(-2).reverse()];
  const keys = s.op("Tanh", [x]);
  const scores = s.op("MatMul", [keys, s.op("Transpose", [keys], { perm })]);
  return s.op("MatMul", [s.op("Softmax", [s.op("Mul", [scores, s.scalar("float32", 0.25)])]), x]);
}

const noOp: Layer = (s, x) =>
  s.random.pick([
    () => s.op(s.random.pick(["Identity", "Dropout"]), [x]),
    () => s.op("CastLike", [x, x]),
    () => s.op("Squeeze", [s.op("Unsqueeze", [x, s.ints([0])]), s.ints([0])]),
  ])();

const POINTWISE: readonly Choice[] = [
  [activation, 0],
  [activation, 0],
  [join, 0],
  [join, 0],
  [withConstant, 0],
];
const MOVES: readonly Choice[] = [
  [transpose, 1],
  [transpose, 1],
  [reshape, 0],
  [reshapeByShape, 1],
  [slice, 1],
  [pad, 1, 4],
  [gather, 1, 4],
  [concat, 1],
  [concatEarlier, 1],
  [(s, x) => s.random.pick(split(s, x)), 1],
  [noOp, 0],
];
const ROWS: readonly Choice[] = [
  [dense, 1],
  [dense, 1],
  [gemm, 2, 2],
  [layerNorm, 1],
  [softmax, 1],
  [reduce, 1],
  [selfAttention, 2],
];
const IMAGES: readonly Choice[] = [
  [conv, 3, 4],
  [conv, 3, 4],
  [(s, x) => conv(s, x, { kernel: 1, filters: dimsOf(x)[1] }), 3, 4],
  [depthwiseConv, 3, 4],
  [convTranspose, 3, 4],
  [batchNorm, 2],
  [batchNorm, 2],
  [instanceNorm, 3],
  [maxPool, 3, 4],
  [averagePool, 3, 4],
  [(s, x) => s.op("Mul", [x, s.op("Sigmoid", [globalPool(s, x)])]), 3, 4],
  [resize, 4, 4],
  [concatEarlier, 1],
  [pad, 1, 4],
];

/** Operators whose inputs of today were attributes in opset 9. */
const olderForm: Layer = (s, x) => {
  const { random } = s;
  const dims = dimsOf(x);
  const axis = random.int(0, dims.length - 1);
  const start = random.int(0, dims[axis] - 1);
  return random.pick([
    () => s.op("Clip", [x], { min: -0.5, max: s.maybe(() => 1) }),
    () => s.op("Slice", [x], { starts: [start], ends: [start + random.size()], axes: [axis] }),
    () => s.op("Pad", [x], { pads: random.ints(2 * dims.length, 0, 1), value: 0.5 }),
    () => s.op(random.pick(["ReduceSum", "ReduceMean", "ReduceMax"]), [x], { axes: [axis] }),
    () => s.op("Squeeze", [s.op("Unsqueeze", [x], { axes: [axis] })], { axes: [axis] }),
    () => s.op("Softmax", [x], { axis }),
    () => s.node("Split", [x], { axis, split: [start, dims[axis] - start] }, 2).outputs[1],
    () =>
      s.op("Upsample", [
        x,
        s.constant(
          tensorOf(
            "float32",
            [dims.length],
            dims.map((_, i) => (i < 2 ? 1 : 2)),
          ),
        ),
      ]),
  ])();
};
const OPSET_9: readonly Choice[] = [
  [olderForm, 1],
  [olderForm, 1],
  [olderForm, 1],
  [conv, 3, 4],
  [batchNorm, 2],
  [join, 0],
];

/** Mostly a chain, with some side branches. The end of each branch is an output, as are some inner values. */
function network(choices: readonly Choice[], inputDims: (s: Sketch) => number[], opset?: number): Generator {
  return (s) => {
    s.opset = opset ?? s.opset;
    const { random } = s;
    const values = [s.input("float32", inputDims(s))];
    for (let left = random.int(3, 12); left > 0; left--) {
      const x = random.chance(0.85) ? values[values.length - 1] : random.pick(values);
      const rank = dimsOf(x).length;
      const fitting = choices.filter(([, least, most = 5]) => rank >= least && rank <= most);
      const isLarge = elementCount(dimsOf(x)) > LARGE || dimsOf(x).some((dim) => dim > 200) || rank > 5;
      if (isLarge && opset !== undefined) break;
      values.push(isLarge ? slice(s, x) : random.pick(fitting)[0](s, x));
    }
    const read = new Set(s.nodes.flatMap(({ inputs }) => inputs));
    return values.slice(1).filter((value) => !read.has(value) || random.chance(0.1));
  };
}

export const networkGenerators: Generators = {
  ConvNetwork: network([...IMAGES, ...POINTWISE], (s) => imageDims(s, s.random.pick([1, 2, 2, 2]), s.random.size(9))),
  DenseNetwork: network([...ROWS, ...POINTWISE, [transpose, 1], [reshape, 0]], (s) =>
    s.random.dims(s.random.int(2, 4)),
  ),
  PointwiseNetwork: network([...POINTWISE, [reduce, 1], [transpose, 1]], (s) => s.random.dims()),
  MovementNetwork: network([...MOVES, [join, 0], [activation, 0]], (s) => s.random.dims()),
  Opset9Network: network(OPSET_9, (s) => [1, ...s.random.dims(3, 600)], 9),
  MixedNetwork: network([...IMAGES, ...ROWS, ...MOVES, ...POINTWISE], (s) => imageDims(s, 2, s.random.size(9))),
};
