import { Random } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { Graph, inputValue, range, tensorOf, tensorType } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { expectClose, sketchModel } from "./support.ts";

const random = new Random("padding");

function open(s, dims, dtype = "float32") {
  const input = inputValue(`input${s.inputs.size}`, tensorType(dtype, dims));
  s.inputs.set(input, undefined);
  return input;
}

/** NaN wherever the input is 0, as fresh padding is. */
const poisoned = (s, x) => s.op("Mul", [x, s.op("Div", [x, x])]);
const sizeOf = (s, x, axis) => s.op("Shape", [x], { start: axis, end: axis + 1 });
const scalarOf = (s, vector) => s.op("Squeeze", [vector]);

async function load(build, options = {}) {
  const { data } = sketchModel(build);
  const traces = [];
  const jitTrace = (stage, text) => stage === "fusion" && traces.push(text);
  const model = await loadModel(data, { backend: "jit", resources: { jitTrace }, ...options });
  const reference = await loadModel(data, { ...options, backend: "reference", config: {} });
  async function check(...inputs) {
    const tensors = inputs.map((input) => (Array.isArray(input) ? random.tensor("float32", input) : input));
    const feeds = Object.fromEntries(tensors.map((tensor, i) => [`input${i}`, tensor]));
    expectClose(await model.infer(feeds), await reference.infer(feeds));
  }
  return { model, traces, check };
}

const CASES = {
  "two open axes merged": (s, x) => s.op("Reshape", [x, s.ints([-1, 6])]),
  "everything merged": (s, x) => s.op("Reshape", [x, s.ints([-1])]),
  "merged, multiplied and split again": (s, x) => {
    const rows = s.op("Gemm", [s.op("Reshape", [x, s.ints([-1, 6])]), s.weight("float32", [6, 6])]);
    return s.op("Reshape", [rows, s.op("Shape", [x])]);
  },
  "open axes swapped by a reshape": (s, x) =>
    s.op("Reshape", [x, s.op("Concat", [sizeOf(s, x, 1), s.ints([3]), sizeOf(s, x, 0), s.ints([2])], { axis: 0 })]),
  "the last position": (s, x) => s.op("Gather", [x, s.scalar("int64", -1)], { axis: 1 }),
  "a slice from the end": (s, x) => s.op("Slice", [x, s.ints([-3]), s.ints([99]), s.ints([1])]),
  "a reversal": (s, x) => s.op("Slice", [x, s.ints([-1]), s.ints([-99]), s.ints([1]), s.ints([-2])]),
  "a slice of weights by the length": (s, x) =>
    s.op("Add", [x, s.op("Slice", [s.weight("float32", [80, 6]), s.ints([0]), sizeOf(s, x, 1)])]),
  "a size as a number": (s, x) => s.op("Div", [x, s.op("Sqrt", [s.op("Cast", [sizeOf(s, x, 1)], { to: 1 })])]),
  "a range that starts at a size": (s, x) => {
    const [start, count] = [0, 1].map((axis) => scalarOf(s, sizeOf(s, x, axis)));
    return s.op("Range", [start, s.op("Add", [start, count]), s.scalar("int64", 1)]);
  },
  "a reflection at both ends": (s, x) => s.op("Pad", [x, s.ints([2, 3]), undefined, s.ints([1])], { mode: "reflect" }),
  "a mean in float16": (s, x) =>
    s.op("Cast", [s.op("ReduceMean", [s.op("Cast", [s.op("Sign", [s.op("Abs", [x])])], { to: 10 }), s.ints([0, 1])])], {
      to: 1,
    }),
  "the greatest of nothing but -Infinity": (s, x) => s.op("ArgMax", [s.op("Log", [s.op("Sub", [x, x])])], { axis: 1 }),
  "the greatest of nothing but NaN": (s, x) =>
    s.op("ArgMax", [s.op("Sqrt", [s.op("Neg", [s.op("Abs", [x])])])], { axis: 1 }),
  "a scatter to every row": (s, x) => {
    const last = s.op("Sub", [scalarOf(s, sizeOf(s, x, 0)), s.scalar("int64", 1)]);
    const rows = s.op("Range", [last, s.scalar("int64", -1), s.scalar("int64", -1)]);
    return s.op("ScatterND", [x, s.op("Unsqueeze", [rows, s.ints([1])]), x], { reduction: "add" });
  },
  "a recurrence in both directions": (s, x) =>
    s.node(
      "GRU",
      [x, s.weight("float32", [2, 12, 6]), s.weight("float32", [2, 12, 4])],
      { direction: "bidirectional" },
      2,
    ).outputs[1],
};

test.each(Object.entries(CASES))("one module serves many dims with %s", async (_, layer) => {
  const { traces, check } = await load((s) => ({ y: layer(s, poisoned(s, open(s, ["batch", "length", 6]))) }));
  for (const dims of [
    [2, 7],
    [3, 8],
    [5, 11],
    [6, 9],
    [4, 12],
    [1, 10],
    [7, 7],
    [8, 12],
  ])
    await check([...dims, 6]);
  expect(traces.length).toBeLessThanOrEqual(4);
});

describe("a decoder with a key-value cache", () => {
  function decoder(s) {
    const [token, past] = [open(s, [1, 1, 8]), open(s, [1, "past", 8])];
    const present = s.op("Concat", [past, s.op("MatMul", [token, s.weight("float32", [8, 8])])], { axis: 1 });
    const scores = s.op("MatMul", [token, s.op("Transpose", [poisoned(s, present)], { perm: [0, 2, 1] })]);
    return { y: s.op("MatMul", [s.op("Softmax", [scores]), poisoned(s, present)]), present };
  }
  const stateful = {
    inputs: ["input0", { name: "input1", feedback: "present", initial: tensorOf("float32", [1, 0, 8], []) }],
    outputs: ["y"],
  };

  test("compiles once each time that the cache doubles", async () => {
    const { traces, check } = await load(decoder, stateful);
    for (const _ of range(250)) await check([1, 1, 8]);
    // For 0 and 1 positions, then for up to 64, 128 and 256.
    expect(traces).toHaveLength(5);
  });

  test("compiles for each length when padding is off", async () => {
    const { traces, check } = await load(decoder, { ...stateful, config: { padding: false } });
    for (const _ of range(10)) await check([1, 1, 8]);
    expect(traces).toHaveLength(10);
  });

  test("runs on jit under auto when there is no engine", async () => {
    const { model, check } = await load(decoder, { ...stateful, backend: "auto", config: { backends: ["jit"] } });
    for (const _ of range(20)) await check([1, 1, 8]);
    expect(model.backend).toBe("jit");
  });
});

const ATTENTIONS = {
  Attention(s, x, past) {
    s.opset = 23;
    return s.node("Attention", [x, x, x, undefined, ...past], { q_num_heads: 2, kv_num_heads: 2, is_causal: 1 }, 3);
  },
  MultiHeadAttention: (s, x, past) =>
    s.node(
      "com.microsoft.MultiHeadAttention",
      [x, x, x, undefined, undefined, undefined, ...past],
      { num_heads: 2, unidirectional: 1 },
      3,
    ),
  GroupQueryAttention(s, x, past) {
    const total = s.op("Cast", [s.op("Add", [sizeOf(s, x, 1), sizeOf(s, past[0], 2)])], { to: 6 });
    const lengths = [s.op("Sub", [total, s.scalar("int32", 1)]), scalarOf(s, total)];
    const angles = [s.weight("float32", [128, 8]), s.weight("float32", [128, 8])];
    const attributes = { num_heads: 2, kv_num_heads: 2, do_rotary: 1 };
    return s.node("com.microsoft.GroupQueryAttention", [x, x, x, ...past, ...lengths, ...angles], attributes, 3);
  },
};

test.each(Object.entries(ATTENTIONS))("%s is padded along its tokens and its cache", async (_, attend) => {
  const { traces, check } = await load((s) => {
    const x = open(s, [1, "tokens", 32]);
    const [y, keys, values] = attend(s, x, [open(s, [1, 2, "past", 16]), open(s, [1, 2, "past", 16])]).outputs;
    return { y, keys, values };
  });
  const run = (tokens, past) => check([1, tokens, 32], [1, 2, past, 16], [1, 2, past, 16]);
  for (const past of range(12, 2)) await run(1, past);
  expect(traces).toHaveLength(3);
  for (const tokens of [12, 11, 13, 10]) await run(tokens, 0);
  expect(traces).toHaveLength(4);
});

describe("a lookup along an open axis", () => {
  const lookUp = (s) => ({ y: s.op("Gather", [open(s, ["rows", 2]), open(s, ["count"], "int64")]) });
  const indices = (...values) => tensorOf("int64", [values.length], values);

  test.each([9, -10, 63, 1000])("refuses the index %i, though the padding may have room for it", async (index) => {
    const { model, traces, check } = await load(lookUp);
    for (const rows of [5, 6, 7, 9]) await check([rows, 2], indices(...range(rows - 3, -1)));
    await expect(
      model.infer({ input0: random.tensor("float32", [9, 2]), input1: indices(0, index, 1) }),
    ).rejects.toMatchObject({
      code: "IndexOutOfRange",
      message: expect.stringContaining(`the index ${index} is outside an axis of size 9`),
    });
    await check([9, 2], indices(8, -9));
    expect(traces).toHaveLength(3);
  });

  test("runs synchronously for dims that it has not seen", async () => {
    const { model, check } = await load(lookUp);
    for (const rows of [5, 6, 7]) await check([rows, 2], indices(0));
    model.writeBuffer("input0", tensorOf("float32", [4, 2], range(8)));
    model.writeBuffer("input1", indices(-1));
    model.runSync();
    expect([...model.readBuffer("y")]).toEqual([6, 7]);
  });
});

test("sizes that agreed by chance are not taken to be equal later", async () => {
  const { check } = await load((s) => {
    const [a, b] = [open(s, [null]), open(s, [null])];
    return {
      y: s.op("Add", [s.op("ReduceMean", [a]), s.op("ReduceMean", [b])]),
      both: s.op("Concat", [a, b], { axis: 0 }),
    };
  });
  for (const [a, b] of [
    [2, 2],
    [3, 3],
    [5, 5],
    [5, 8],
    [9, 4],
    [6, 6],
    [0, 3],
  ])
    await check([a], [b]);
});

test("a branch that follows a size is taken as each run needs", async () => {
  const { check } = await load((s) => {
    const x = open(s, [null]);
    const branch = (op) => {
      const [y] = s.node(op, [x]).outputs;
      return new Graph({ inputs: [], nodes: [y.producer], outputs: [y] });
    };
    const isLong = s.op("Greater", [sizeOf(s, x, 0), s.ints([4])]);
    return { y: s.op("If", [isLong], { then_branch: branch("Neg"), else_branch: branch("Abs") }) };
  });
  for (const length of [8, 9, 10, 3, 11, 4, 5, 2]) await check([length]);
});

test("dims that the model refuses give its own error", async () => {
  const { model, check } = await load((s) => ({ y: s.op("Reshape", [open(s, [null]), s.ints([-1, 4])]) }));
  for (const length of [8, 12, 16, 20]) await check([length]);
  await expect(model.infer({ input0: new Float32Array(18) })).rejects.toMatchObject({
    code: "DimensionMismatch",
    message: expect.stringContaining("18 elements"),
  });
});

test("padding that would waste much work is made tighter", async () => {
  const { traces, check } = await load((s) => ({
    y: s.op("MatMul", [open(s, [null, 256]), s.weight("float32", [256, 256])]),
  }));
  for (const rows of [3, 4, 70, 75]) await check([rows, 256]);
  expect(traces).toHaveLength(3);
  expect(traces[2]).toContain("[80:");
});

test("a shape that keeps coming gets a module of its own, once", async () => {
  const { traces, check } = await load((s) => ({ y: s.op("Softmax", [open(s, [null])]) }));
  for (const length of [3, 4, ...range(10).fill(5)]) await check([length]);
  expect(traces).toHaveLength(3);
  for (const _ of range(100)) await check([5]);
  expect(traces).toHaveLength(4);
});

test("a quantized convolution stays an integer product", async () => {
  const { traces, check } = await load((s) => {
    const [scale, zero] = [s.scalar("float32", 0.02), s.scalar("uint8", 128)];
    const x = s.op("DequantizeLinear", [s.op("QuantizeLinear", [open(s, [1, 4, null]), scale, zero]), scale, zero]);
    const weights = s.op("DequantizeLinear", [s.weight("int8", [8, 4, 3]), scale]);
    return { y: s.op("Conv", [x, weights], { pads: [1, 1] }) };
  });
  for (const length of [5, 6, 20, 9]) await check([1, 4, length]);
  expect(traces.map((text) => text.includes("int16"))).toEqual([true, true, true]);
});

test("placement names the node that cannot be padded", async () => {
  const { model, traces, check } = await load((s) => {
    const inputs = [open(s, [null]), s.ints([2])];
    return { y: s.add({ op: "TopK", opset: 21, name: "best", inputs, outputNames: ["values", "places"] }).outputs[0] };
  });
  for (const length of [5, 6, 7, 8]) await check([length]);
  expect(traces).toHaveLength(4);
  expect(model.placement.filter(({ reason }) => reason)).toEqual([
    { node: "best", backend: "jit", reason: "it cannot be padded, so each new shape is compiled" },
  ]);
});
