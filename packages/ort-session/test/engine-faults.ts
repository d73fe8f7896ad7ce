// One small graph for each fault that the generated graphs meet only now and then.
import { dtypeInfo, range, tensorOf } from "@sardonyx/core/kit";
import { floats, wave } from "./models.ts";

const longs = (values) => tensorOf("int64", [values.length], values);
const bytes = (dtype, dims) => {
  const count = dims.reduce((a, b) => a * b, 1);
  return tensorOf(
    dtype,
    dims,
    range(count).map((i) => ((i * 89 + 17) % 256) - (dtype === "int8" ? 128 : 0)),
  );
};
const number = (g, value) => g.scalar("float32", value);
const dequantized = (g, x, scale) => g.op("DequantizeLinear", [x, number(g, scale), g.scalar(x.dtype, 3)]);

/** A quantized layer whose bias has the scale `biasScale`. The product of the other two is 2^-13. */
export function quantizedLayer(g, x, biasScale) {
  const product = g.op("MatMul", [
    dequantized(g, x, 2 ** -6),
    dequantized(g, g.constant(bytes("uint8", [3, 2])), 2 ** -7),
  ]);
  const bias = g.op("DequantizeLinear", [g.constant(tensorOf("int32", [2], [9000, -7000])), number(g, biasScale)]);
  return g.op("QuantizeLinear", [g.op("Add", [product, bias]), number(g, 2 ** -3), g.scalar("uint8", 50)]);
}

export function spelledNorm(g, x, exponent) {
  const mean = (value) => g.op("ReduceMean", [value, g.ints([-1])]);
  const centred = g.op("Sub", [x, mean(x)]);
  const deviation = g.op("Sqrt", [g.op("Add", [mean(g.op("Pow", [centred, number(g, exponent)])), number(g, 0.1)])]);
  const scaled = g.op("Mul", [g.op("Div", [centred, deviation]), g.constant(wave([3]))]);
  return g.op("Neg", [g.op("Add", [scaled, g.constant(wave([3]))])]);
}

const window = { kernel_shape: [2], strides: [2] };

/** A name, the feeds, and what makes the one output. */
export const engineFaults = [
  [
    "zeros before a MaxPool",
    { x: floats([1, 1, 3], [-1, -2, -3]) },
    (g, x) => g.op("MaxPool", [g.op("Pad", [x, g.ints([0, 0, 1, 0, 0, 0])])], window),
  ],
  ["a bias with a scale of its own", { x: bytes("uint8", [2, 3]) }, (g, x) => quantizedLayer(g, x, 2 ** -11)],
  ["a LayerNormalization but for its exponent", { x: wave([2, 3]) }, (g, x) => spelledNorm(g, x, 4)],
  [
    "the largest of int64 about 2^31",
    { x: longs(range(16).map((i) => 2 ** 31 - 8 + i)) },
    (g, x) => g.op("ReduceMax", [x]),
  ],
  [
    "a GroupNormalization far from zero",
    {
      x: floats(
        [1, 2, 1000],
        wave([2000]).data.map((element) => element + 1000),
      ),
    },
    (g, x) => g.op("GroupNormalization", [x, g.constant(wave([2])), g.constant(wave([2]))], { num_groups: 2 }),
  ],
  [
    "a BatchNormalization in training, with one weight for all its parameters",
    { x: wave([3, 2]) },
    (g, x) =>
      g.node("BatchNormalization", [x, ...Array(4).fill(g.constant(wave([2])))], { training_mode: 1 }, 3).outputs[0],
  ],
  ["a sum past 2^53", { x: longs([2n ** 60n, 1n, 2n]) }, (g, x) => g.op("ReduceSum", [x])],
  [
    "a Pad that names its axes, after a Transpose",
    { x: wave([2, 3, 4]) },
    (g, x) => {
      const padded = g.op("Pad", [
        g.op("Transpose", [x], { perm: [1, 2, 0] }),
        g.ints([1, 2]),
        undefined,
        g.ints([-2]),
      ]);
      return g.op("Transpose", [padded], { perm: [2, 0, 1] });
    },
  ],
  [
    "a transposed matrix times a vector",
    { x: wave([3, 3]) },
    (g, x) => g.op("MatMul", [g.op("Transpose", [x]), g.constant(wave([3]))]),
  ],
  [
    "a Gather at a Range through zero",
    { x: wave([4]), end: tensorOf("int64", [], [2]) },
    (g, x, end) => g.op("Gather", [x, g.op("Range", [g.scalar("int64", -2), end, g.scalar("int64", 1)])]),
  ],
  [
    "an integer product with a scale for each row",
    { a: bytes("uint8", [2, 3]), scale: floats([2, 1], [2 ** -10, 2 ** -12]) },
    (g, a, scale) => {
      const sums = g.op("Cast", [g.op("MatMulInteger", [a, g.constant(bytes("uint8", [3, 2]))])], {
        to: dtypeInfo.float32.code,
      });
      const scaled = g.op("Mul", [sums, g.op("Mul", [scale, number(g, 0.5)])]);
      return g.op("Add", [scaled, g.constant(floats([2], [1, 2]))]);
    },
  ],
  [
    "floats times dequantized weights",
    { x: wave([2, 32]) },
    (g, x) => g.op("MatMul", [x, dequantized(g, g.constant(bytes("int8", [32, 2])), 2 ** -8)]),
  ],
  [
    "an Einsum over an empty axis",
    { x: wave([3, 2, 0]) },
    (g, x) => g.op("Einsum", [x, x], { equation: "bij,bkj->bik" }),
  ],
  [
    "a stride far longer than the kernel, under auto_pad",
    { x: wave([1, 1, 8]) },
    (g, x) => g.op("Conv", [x, g.constant(wave([1, 1, 1]))], { strides: [4], auto_pad: "SAME_UPPER" }),
  ],
  [
    "a transform whose length a run gives",
    { x: wave([2, 3, 2]), length: tensorOf("int64", [], [7]) },
    (g, x, length) => g.op("DFT", [x, length], { inverse: 1, onesided: 1 }),
  ],
  [
    "MatMulNBits with shuffled groups and packed zero points",
    { x: wave([2, 48]) },
    (g, x) => {
      const groups = tensorOf(
        "int32",
        [48],
        range(48).map((row) => (5 * row) % 3),
      );
      const weights = [bytes("uint8", [2, 3, 8]), wave([2, 3]), bytes("uint8", [2, 2]), groups];
      const attributes = { K: 48, N: 2, bits: 4, block_size: 16 };
      return g.op("com.microsoft.MatMulNBits", [x, ...weights.map((each) => g.constant(each))], attributes);
    },
  ],
];
