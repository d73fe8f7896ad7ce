import { dtypeInfo, type GraphValue } from "@sardonyx/core/kit";
import { dimsOf, type Generators, type Layer, type Sketch } from "./sketch.ts";

const half = (s: Sketch, value: number): GraphValue => s.scalar("float16", value);

/** Each keeps the dims, and about the size of the values. */
const steps: readonly Layer[] = [
  (s, x) => s.op(s.random.pick(["Relu", "Abs", "Identity"]), [x]),
  (s, x) => s.op("Reshape", [s.op("Transpose", [x]), s.ints(dimsOf(x))]),
  (s, x) => s.op("Gather", [x, s.weight("int64", [dimsOf(x)[0]], [0, dimsOf(x)[0] - 1])]),
  (s, x) => s.op("Add", [x, s.op("ReduceMean", [x, s.ints([-1])])]),
  (s, x) => s.op("Where", [s.input("bool", dimsOf(x)), x, s.op("Add", [x, x])]),
  (s, x) => s.op("MatMul", [x, s.weight("float16", [dimsOf(x)[1], dimsOf(x)[1]], [0, 2 / dimsOf(x)[1]])]),
  (s, x) => s.op("Max", [x, s.op("Mul", [half(s, 300), half(s, 300)])]),
  (s, x) => s.op("Slice", [s.op("Concat", [x, x], { axis: 0 }), s.ints([1]), s.ints([dimsOf(x)[0] + 1])]),
];

/** Values between the nodes pass 65,504, so a backend that rounds them to float16 gives infinities. */
function overflowing(s: Sketch): GraphValue {
  const dims = s.random.dims(2, 200);
  const x = s.random.chance(0.7)
    ? s.input("float16", dims, [300, 900])
    : s.op("Cast", [s.input("float32", dims, [300, 900])], { to: dtypeInfo.float16.code });
  let y = s.op("Mul", [x, x]);
  for (let count = s.random.int(1, 4); count > 0; count--) y = s.random.pick(steps)(s, y);
  return s.op("Sqrt", [y]);
}

export const halfFloatGenerators: Generators = { Float16Network: overflowing };
