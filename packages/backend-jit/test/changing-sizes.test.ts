import { compareValues, Random } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { Graph, inputValue, range, tensorOf, tensorType } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { expectClose, JIT, sketchModel } from "./support.ts";

const random = new Random("changing sizes");

function open(s, dims, dtype = "float32") {
  const input = inputValue(`input${s.inputs.size}`, tensorType(dtype, dims));
  s.inputs.set(input, undefined);
  return input;
}

/** NaN wherever the input is 0, as fresh memory is. */
const poisoned = (s, x) => s.op("Mul", [x, s.op("Div", [x, x])]);
const sizeOf = (s, x, axis) => s.op("Shape", [x], { start: axis, end: axis + 1 });
const scalarOf = (s, vector) => s.op("Squeeze", [vector]);

async function load(build, options = {}) {
  const { data } = sketchModel(build);
  const traces = [];
  const jitTrace = (stage, text) => stage === "fusion" && traces.push(text);
  const model = await loadModel(data, { backend: JIT, resources: { jitTrace }, ...options });
  const reference = await loadModel(data, { ...options, backend: "reference", config: {} });
  async function check(...inputs) {
    const tensors = inputs.map((input) => (Array.isArray(input) ? random.tensor("float32", input) : input));
    const feeds = Object.fromEntries(tensors.map((tensor, i) => [`input${i}`, tensor]));
    expectClose(await model.infer(feeds), await reference.infer(feeds));
  }
  return { model, reference, traces, check };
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
  expect(traces).toHaveLength(1);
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

  test("compiles once, however long the cache grows", async () => {
    const { traces, check } = await load(decoder, stateful);
    for (const _ of range(600)) await check([1, 1, 8]);
    expect(traces).toHaveLength(1);
  });

  test("keeps a cache for each fork, which can be read, written and reset", async () => {
    const { model, reference } = await load(decoder, stateful);
    const pairs = [
      [model, reference],
      [await model.fork(), await reference.fork()],
    ];
    const step = async (pair) => {
      const input0 = random.tensor("float32", [1, 1, 8]);
      expectClose(...(await Promise.all(pair.map((each) => each.infer({ input0 })))));
    };
    const written = random.tensor("float32", [1, 3, 8]);
    const changes = [
      (each) => each.readBuffer("input1"),
      (each) => each.getBuffer("input1").fill(0.5, 8),
      (each) => each.writeBuffer("input1", written),
      (each) => each.reset(),
    ];
    for (const change of changes) {
      for (const pair of [...pairs, pairs[0], pairs[0]]) await step(pair);
      expect(model.getDims("input1")).toEqual(reference.getDims("input1"));
      for (const each of pairs[0]) change(each);
    }
    await model.dispose();
    await step(pairs[1]);
    expectClose(...pairs[1].map((each) => ({ cache: each.readValue("input1") })));
  });

  test("keeps its cache when a run fails", async () => {
    const checked = (s) => ({
      ...decoder(s),
      picked: s.op("Gather", [s.weight("float32", [2]), open(s, [], "int64")]),
    });
    const { model, reference } = await load(checked, {
      inputs: [...stateful.inputs, "input2"],
      outputs: ["y", "picked"],
    });
    for (const input2 of [0, 1, 7, 0]) {
      const feeds = { input0: random.tensor("float32", [1, 1, 8]), input2 };
      if (input2 === 7) await expect(model.infer(feeds)).rejects.toMatchObject({ code: "IndexOutOfRange" });
      else expectClose(await model.infer(feeds), await reference.infer(feeds));
    }
  });

  test("compiles for each length when padding is off", async () => {
    const { traces, check } = await load(decoder, { ...stateful, config: { padding: false } });
    for (const _ of range(10)) await check([1, 1, 8]);
    expect(traces).toHaveLength(10);
  });

  test("runs on jit under auto when there is no engine", async () => {
    const { model, check } = await load(decoder, { ...stateful, backend: "auto", config: { backends: [JIT] } });
    for (const _ of range(20)) await check([1, 1, 8]);
    expect(model.backend).toBe(JIT);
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

test.each(Object.entries(ATTENTIONS))("one module serves %s for any tokens and any cache", async (_, attend) => {
  const { traces, check } = await load((s) => {
    const x = open(s, [1, "tokens", 32]);
    const [y, keys, values] = attend(s, x, [open(s, [1, 2, "past", 16]), open(s, [1, 2, "past", 16])]).outputs;
    return { y, keys, values };
  });
  const run = (tokens, past) => check([1, tokens, 32], [1, 2, past, 16], [1, 2, past, 16]);
  for (const past of range(12, 2)) await run(1, past);
  for (const tokens of [12, 11, 13, 10]) await run(tokens, 0);
  expect(traces).toHaveLength(1);
});

test("attention reads a cache where it lies, though its heads are repeated and scaled", async () => {
  const layer = (s) => {
    const [query, added, past] = [
      open(s, [1, 6, "tokens", 8]),
      open(s, [1, 2, "tokens", 8]),
      open(s, [1, 2, "past", 8]),
    ];
    const present = s.op("Concat", [past, added], { axis: 2 });
    const repeated = s.op("Expand", [s.op("Unsqueeze", [present, s.ints([2])]), s.ints([1, 1, 3, 1, 1])]);
    const heads = s.op("Reshape", [repeated, s.ints([1, 6, -1, 8])]);
    const keys = s.op("Mul", [s.op("Transpose", [heads], { perm: [0, 1, 3, 2] }), s.scalar("float32", 0.3)]);
    return { y: s.op("MatMul", [s.op("Softmax", [s.op("MatMul", [query, keys])]), heads]), present };
  };
  const cache = { name: "input2", feedback: "present", initial: tensorOf("float32", [1, 2, 0, 8], []) };
  const { traces, check } = await load(layer, { inputs: ["input0", "input1", cache], outputs: ["y"] });
  for (const tokens of [13, 1, 1, 2, 5]) await check([1, 6, tokens, 8], [1, 2, tokens, 8]);
  const [, region] = /^input (p\d+)\[1,2,n\d+,8\]\n(?!input)/m.exec(traces[0]);
  // Only a step that is repeated, for many tokens, may copy it.
  expect(traces[0]).not.toMatch(new RegExp(`^map \\S+ = .*\\b${region}\\b`, "m"));
  expect(traces[0]).toMatch(new RegExp(`^product\\(\\S+ ${region}\\b`, "m"));
});

test.each([0, 4])("MatMulNBits at the accuracy level %i agrees for few rows and for many", async (accuracy_level) => {
  const { model, reference, traces } = await load((s) => {
    const weights = [
      s.weight("uint8", [21, 3, 16], [0, 255]),
      s.weight("float32", [21, 3]),
      s.weight("uint8", [21, 2], [0, 255]),
    ];
    const attributes = { K: 70, N: 21, bits: 4, block_size: 32, accuracy_level };
    return { y: s.op("com.microsoft.MatMulNBits", [open(s, [null, 70]), ...weights], attributes) };
  });
  const tolerance = { scale: "largest", relative: 1e-5, absolute: 0 };
  // Bytes hold these exactly: whole numbers, of which the largest in each block is 127.
  const exactInput = (i) => ((i % 70) % 32 === 0 ? 127 : random.int(-127, 127));
  for (const rows of [1, 3, 4, 20, 0]) {
    const feeds = { input0: tensorOf("float32", [rows, 70], range(rows * 70).map(exactInput)) };
    expect(compareValues((await model.infer(feeds)).y, (await reference.infer(feeds)).y, tolerance)).toBeUndefined();
  }
  expect(traces).toEqual([expect.stringContaining("blocks(")]);
});

describe("a lookup along an open axis", () => {
  const lookUp = (s) => ({ y: s.op("Gather", [open(s, ["rows", 2]), open(s, ["count"], "int64")]) });
  const indices = (...values) => tensorOf("int64", [values.length], values);

  test.each([9, -10, 63, 1000])("refuses the index %i, though a longer run left elements there", async (index) => {
    const { model, traces, check } = await load(lookUp);
    for (const rows of [5, 70, 7, 9]) await check([rows, 2], indices(...range(rows - 3, -1)));
    await expect(
      model.infer({ input0: random.tensor("float32", [9, 2]), input1: indices(0, index, 1) }),
    ).rejects.toMatchObject({
      code: "IndexOutOfRange",
      message: expect.stringContaining(`the index ${index} is outside an axis of size 9`),
    });
    await check([9, 2], indices(8, -9));
    expect(traces).toHaveLength(1);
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

test("a quantized convolution stays an integer product", async () => {
  const { traces, check } = await load((s) => {
    const [scale, zero] = [s.scalar("float32", 0.02), s.scalar("uint8", 128)];
    const x = s.op("DequantizeLinear", [s.op("QuantizeLinear", [open(s, [1, 4, null]), scale, zero]), scale, zero]);
    const weights = s.op("DequantizeLinear", [s.weight("int8", [8, 4, 3]), scale]);
    return { y: s.op("Conv", [x, weights], { pads: [1, 1] }) };
  });
  for (const length of [5, 6, 20, 9]) await check([1, 4, length]);
  const convertsItsSums = (text) => /^product.*float32\((Sub\()?result/m.test(text);
  expect(traces.map(convertsItsSums)).toEqual([true]);
});

test("a guess that fails costs one more module, and the first still serves the dims that it fits", async () => {
  const { traces, check } = await load((s) => ({ y: s.op("Add", [open(s, [null, 3]), open(s, [null, 3])]) }));
  for (const [a, b] of [
    [4, 4],
    [1, 5],
    [6, 1],
    [7, 7],
    [0, 1],
  ])
    await check([a, 3], [b, 3]);
  expect(traces).toHaveLength(2);
});

test("dims that only the lowered form would take are refused", async () => {
  const { model } = await load((s) => ({ y: s.op("PRelu", [open(s, [2, null]), s.weight("float32", [3])]) }));
  await expect(model.infer({ input0: [[1], [2]] })).rejects.toMatchObject({ code: "DimensionMismatch" });
});

test("lengths that do not add up are refused, though a Split is lowered to slices", async () => {
  const { model, check } = await load((s) => ({
    y: s.node("Split", [open(s, [null]), open(s, [2], "int64")], {}, 2).outputs[1],
  }));
  await check([5], tensorOf("int64", [2], [1, 4]));
  await expect(model.infer({ input0: [1, 2, 3], input1: [1, 1] })).rejects.toMatchObject({ code: "DimensionMismatch" });
});

test("a kernel that needs a number gets a module for each shape", async () => {
  const { traces, check } = await load((s) => ({ y: s.op("Conv", [open(s, [1, 2, 9]), open(s, [3, 2, null])]) }));
  for (const taps of [2, 3, 2]) await check([1, 2, 9], [3, 2, taps]);
  expect(traces).toHaveLength(2);
});

test.each([
  { backend: "auto", config: { backends: [JIT] } },
  { backend: "composite", config: { backends: [{ type: JIT }, { type: "reference" }] } },
])("under $backend, dims that only a run shows jit to refuse go to the next backend", async (options) => {
  const { model, check } = await load(
    (s) => ({ y: s.op("Det", [s.op("Mul", [open(s, [null, null]), s.scalar("float32", 0.3)])]) }),
    options,
  );
  await check([3, 3]);
  expect(model.placement[0].backend).toBe(JIT);
  model.runSync();
  await check([40, 40]);
  expect(model.placement[0].backend).toBe("reference");
});

test("branches that differ in rank get a module each", async () => {
  const { traces, check } = await load((s) => {
    const x = open(s, [2, null]);
    const branch = (...given) => {
      const [y] = s.node(...given).outputs;
      return new Graph({ inputs: [], nodes: [y.producer], outputs: [y] });
    };
    const branches = { then_branch: branch("Squeeze", [x, s.ints([1])]), else_branch: branch("Identity", [x]) };
    const y = s.op("If", [s.op("Equal", [sizeOf(s, x, 1), s.ints([1])])], branches);
    return { y: s.op("Unsqueeze", [y, s.ints([0])]) };
  });
  for (const length of [3, 1, 5, 1, 4]) await check([2, length]);
  expect(traces).toHaveLength(2);
});

describe("a size that depends on data", () => {
  const positive = (s, x) => s.op("Greater", [x, s.scalar("float32", 0)]);
  const countOf = (s, x) => s.op("ReduceSum", [s.op("Cast", [positive(s, x)], { to: 7 })]);
  const BY_DATA = {
    NonZero: (s, x) => s.op("GatherND", [x, s.op("Transpose", [s.op("NonZero", [positive(s, x)])])]),
    Compress: (s, x) => s.op("Softmax", [s.op("Compress", [x, positive(s, x)])]),
    Unique: (s, x) => s.op("Neg", [s.node("Unique", [s.op("Round", [x])], {}, 4).outputs[3]]),
    Range: (s, x) => s.op("Range", [s.scalar("int64", 2), scalarOf(s, countOf(s, x)), s.scalar("int64", 1)]),
    Slice: (s, x) => s.op("Slice", [x, s.op("Sub", [countOf(s, x), s.ints([3])]), s.ints([99])]),
    Expand: (s, x) => s.op("Expand", [x, s.op("Concat", [countOf(s, x), s.ints([1])], { axis: 0 })]),
    TopK: (s, x) => s.node("TopK", [x, countOf(s, x)], {}, 2).outputs[0],
    Pad: (s, x) => s.op("Pad", [x, s.op("Concat", [countOf(s, x), s.ints([1])], { axis: 0 })], { mode: "edge" }),
  };

  test.each(Object.entries(BY_DATA))("costs no compilation in %s", async (_, layer) => {
    const { traces, check } = await load((s) => ({ y: layer(s, open(s, [null])) }));
    const values = [[1, -2, 3, 4, 0.2, 7], [-1, -1], [5], range(70, -20), [-3, 2, 2]];
    for (const list of values) await check(tensorOf("float32", [list.length], list));
    expect(traces.length).toBeLessThanOrEqual(2);
  });

  test("is checked against the limits before memory is taken", async () => {
    const ones = (s) => ({ y: s.op("ConstantOfShape", [s.op("Cast", [s.op("Abs", [open(s, [2])])], { to: 7 })]) });
    const { model, check } = await load(ones);
    for (const size of [1, 2, 3]) await check(tensorOf("float32", [2], [size, 4]));
    await expect(model.infer({ input0: [1e6, 1e6] })).rejects.toMatchObject({ code: "LimitExceeded" });
    await check(tensorOf("float32", [2], [5, 0]));
  });

  test("random values differ from run to run, unless they have a seed", async () => {
    const { model } = await load((s) => {
      const x = open(s, [null]);
      return { free: s.op("RandomNormalLike", [x]), seeded: s.op("RandomUniformLike", [x], { seed: 3 }) };
    });
    const [first, second] = [await model.infer({ input0: [0, 0, 0] }), await model.infer({ input0: [0, 0, 0] })];
    expect(first.free.dims).toEqual([3]);
    expect(first.free.data).not.toEqual(second.free.data);
    expect(first.seeded.data).toEqual(second.seeded.data);
  });
});
