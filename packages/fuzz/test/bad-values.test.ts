import { tensorOf } from "@sardonyx/core/kit";
import { toAttributes } from "@sardonyx/core/tooling";
import { describe, expect, test } from "vitest";
import { backends, compute, floats, functionOf, int32s, int64s, refusal, wave } from "./support.ts";

const _ = undefined;
const AT = "the bad value goes here";
const HEADS = wave([1, 2, 2, 4]);
const list = (index) => int64s([index]);
const matrix = (index) => int64s([index], [1, 1]);
const short = (index) => int32s([index]);

/** The operator, its inputs and attributes, how to make the one input that is fed, and its first bad values each way. */
// biome-ignore format: a table
const indexed = [
  ["Gather", [wave([3, 2]), AT], {}, list, [3, -4]],
  ["Gather", [wave([3, 2]), AT], { axis: 1 }, short, [2, -3]],
  ["GatherElements", [wave([3, 1]), AT], {}, matrix, [3, -4]],
  ["GatherND", [wave([3, 2]), AT], {}, matrix, [3, -4]],
  ["ScatterElements", [wave([3]), AT, wave([1])], {}, list, [3, -4]],
  ["ScatterElements", [wave([3]), AT, wave([1])], { reduction: "add" }, short, [3, -4]],
  ["ScatterND", [wave([3, 2]), AT, wave([1, 2])], {}, matrix, [3, -4]],
  ["TensorScatter", [wave([1, 3, 2]), wave([1, 2, 2]), AT], {}, list, [2, -1]],
  ["MaxUnpool", [wave([1, 1, 1]), AT], { kernel_shape: [2] }, (index) => int64s([index], [1, 1, 1]), [2, -1]],
  ["NegativeLogLikelihoodLoss", [wave([1, 3]), AT], {}, list, [3, -1]],
  ["SoftmaxCrossEntropyLoss", [wave([1, 3]), AT], {}, list, [3, -1]],
  ["ReverseSequence", [wave([3, 1]), AT], {}, list, [4, -1]],
  ["RNN", [wave([3, 1, 2]), wave([1, 2, 2]), wave([1, 2, 2]), _, AT], { hidden_size: 2 }, short, [4, -1]],
  ["LSTM", [wave([3, 1, 2]), wave([1, 8, 2]), wave([1, 8, 2]), _, AT], { hidden_size: 2, direction: "reverse" }, short, [4, -1]],
  ["Attention", [HEADS, HEADS, HEADS, _, _, _, AT], {}, list, [3, -1]],
  ["RotaryEmbedding", [wave([1, 2, 1, 4]), wave([3, 2]), wave([3, 2]), AT], {}, matrix, [3, -1]],
  ["ai.onnx.ml.ArrayFeatureExtractor", [wave([2, 3]), AT], {}, list, [3, -1]],
  ["com.microsoft.RotaryEmbedding", [wave([1, 2, 1, 4]), AT, wave([3, 2]), wave([3, 2])], {}, matrix, [3, -1]],
  ["com.microsoft.EmbedLayerNormalization", [AT, _, wave([3, 4]), wave([3, 4]), _, wave([4]), wave([4])], {}, (index) => int32s([index], [1, 1]), [3, -1]],
  ["com.microsoft.GroupQueryAttention", [wave([1, 2, 8]), wave([1, 2, 4]), wave([1, 2, 4]), _, _, AT, int32s([2], [])], { num_heads: 2, kv_num_heads: 1 }, short, [2, -2]],
];

describe.each(backends)("on %s", (backend) => {
  describe.each(indexed)("%s (%#)", (op, inputs, attributes, make, firstBad) => {
    const outputs = op.endsWith("QueryAttention") ? 3 : op.endsWith("Normalization") ? 2 : 1;
    const build = (g, index) =>
      g.node(
        op,
        inputs.map((input) => (input === AT ? index : input && g.constant(input))),
        attributes,
        outputs,
      ).outputs[0];
    // An index that is cut to 32 bits would come back into range.
    const far =
      make(0).dtype === "int64" ? [2n ** 32n, 2n ** 63n - 1n, -(2n ** 32n), -(2n ** 63n)] : [2 ** 30, -(2 ** 31)];

    test("refuses a fed index out of range, and then works", async () => {
      const run = await functionOf(backend, [make(1)], build);
      const before = await run(make(1));
      for (const index of [...firstBad, ...far]) {
        await expect(run(make(index)), String(index)).rejects.toMatchObject(refusal("IndexOutOfRange"));
      }
      expect(await run(make(1))).toEqual(before);
    });

    test("refuses one that is a weight", async () => {
      for (const index of firstBad) {
        const result = compute(backend, [], (g) => build(g, g.constant(make(index))));
        await expect(result, String(index)).rejects.toMatchObject(refusal("IndexOutOfRange"));
      }
    });
  });

  const apply = async (op, values, attributes?) => {
    const { dims, data } = await compute(backend, values, (g, ...inputs) => g.op(op, inputs, attributes));
    return { dims, elements: Array.from(data) };
  };
  const elements = async (...call) => (await apply(...call)).elements;

  test.each(["int8", "uint8", "int32", "uint32", "int64", "uint64"])("%s over 0 is 0", async (dtype) => {
    const operands = [
      [7, 0, 1, 9, 5],
      [0, 0, 0, 2, 0],
    ].map((values) => tensorOf(dtype, [5], values));
    expect((await elements("Div", operands)).map(Number)).toEqual([0, 0, 0, 4, 0]);
    for (const fmod of [0, 1]) expect((await elements("Mod", operands, { fmod })).map(Number)).toEqual([0, 0, 0, 1, 0]);
  });

  test.each([
    ["int32", -(2 ** 31)],
    ["int64", -(2n ** 63n)],
  ])("the least %s over -1 wraps", async (dtype, least) => {
    const operands = [least, -1].map((value) => tensorOf(dtype, [1], [value]));
    expect(await elements("Div", operands)).toEqual([least]);
    expect((await elements("Mod", operands)).map(Number)).toEqual([0]);
  });

  test("floats follow IEEE 754", async () => {
    const x = floats([5], [1, -1, 0, NaN, Infinity]);
    expect(await elements("Div", [x, floats([], [0])])).toEqual([Infinity, -Infinity, NaN, NaN, Infinity]);
    expect(await elements("Sqrt", [x])).toEqual([1, NaN, 0, NaN, Infinity]);
    expect(await elements("Log", [x])).toEqual([0, NaN, -Infinity, NaN, Infinity]);
    const ends = floats([3], [-Infinity, Infinity, NaN]);
    expect(await elements("Exp", [ends])).toEqual([0, Infinity, NaN]);
    expect(await elements("Sigmoid", [ends])).toEqual([expect.closeTo(0, 30), 1, NaN]);
    expect(await elements("Tanh", [ends])).toEqual([-1, 1, NaN]);
  });

  test("NaN passes through Max, Min, Relu and sums", async () => {
    const x = floats([9], [1, 2, 3, NaN, 5, 6, 7, 8, 9]);
    for (const op of ["Max", "Min"]) expect((await elements(op, [x, floats([], [4])]))[3], op).toBeNaN();
    expect((await elements("Relu", [x]))[3]).toBeNaN();
    for (const op of ["ReduceSum", "ReduceMax", "ReduceMin"]) expect(await elements(op, [x]), op).toEqual([NaN]);
  });

  test("a Cast to an integer gives 0 for NaN", async () => {
    for (const to of [3, 6, 7])
      expect((await elements("Cast", [floats([2], [NaN, -2.9])], { to })).map(Number)).toEqual([0, -2]);
  });

  test("empty tensors keep their other dims, and reduce to the identity", async () => {
    const empty = floats([2, 0], []);
    expect(await apply("Relu", [empty])).toEqual({ dims: [2, 0], elements: [] });
    expect(await apply("MatMul", [empty, floats([0, 1], [])])).toEqual({ dims: [2, 1], elements: [0, 0] });
    expect(await elements("Concat", [empty, floats([2, 1], [4, 5])], { axis: 1 })).toEqual([4, 5]);
    const identities = { ReduceSum: 0, ReduceProd: 1, ReduceMax: -Infinity, ReduceMin: Infinity };
    for (const [op, identity] of Object.entries(identities))
      expect(await elements(op, [empty]), op).toEqual([identity]);
  });
});

describe.each(backends)("on %s, a node that engines would read differently is refused", (backend) => {
  const stepOfZero = (g, x) => g.op("STFT", [x, g.constant(int64s([0], [1, 1])), _, g.constant(int64s([2], []))]);
  const asInFile = (op, opset, stated) => (g, x) =>
    g.add({ op, domain: "", opset, inputs: [x], outputNames: ["y"], attributes: toAttributes(stated, undefined) })
      .outputs[0];

  test.each([
    [wave([2, 2]), asInFile("ReduceMin", 18, { axes: [0] }), refusal("InvalidGraph", "it is an input")],
    [wave([2]), asInFile("Neg", 999, {}), refusal("UnsupportedOperator", "999")],
    [wave([1, 4, 1]), stepOfZero, refusal("DimensionMismatch", "at least 1")],
    [int64s([1]), asInFile("Clip", 6, { min: 0.5 }), refusal("InvalidDType", "not whole")],
  ])("%#", async (value, build, expected) => {
    await expect(compute(backend, [value], build)).rejects.toMatchObject(expected);
  });
});
