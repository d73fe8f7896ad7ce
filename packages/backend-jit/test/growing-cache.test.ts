import { compareValues, Random } from "@sardonyx/conformance";
import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, range, tensorOf, tensorType } from "@sardonyx/core/kit";
import { expect, test } from "vitest";
import { JIT } from "./support.ts";

const [HEADS, SHARED, SIZE, POSITIONS] = [4, 2, 16, 64];
const TOLERANCE = { scale: "largest", relative: 1e-4, absolute: 1e-6 };
/** A prompt, tokens one at a time, a later prompt, and more tokens. */
const LENGTHS = [5, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 4, 1];

const random = new Random("growing cache");
const floats = (...dims) => random.tensor("float32", dims, [-1, 1]);

// An input is its open dims, and what to feed for `length` new tokens after `cached`. A cache has only its dims.
const tokens = (heads) => ["float32", [1, "length", heads * SIZE], (length) => floats(1, length, heads * SIZE)];
const cache = (...dims) => ["float32", [...dims, "cached", SIZE]];
const counted = (dims, offset) => [
  "int32",
  dims,
  (length, cached) => tensorOf("int32", dims, [cached + length + offset]),
];
const mask = ["int32", [1, "total"], (length, cached) => random.tensor("int32", [1, cached + length])];
const bias = ["float32", [1, 1, "length", "total"], (length, cached) => floats(1, 1, length, cached + length)];
const positions = ["int64", [1, "length"], (length) => random.tensor("int64", [1, length], [0, 40])];
const grouped = [
  tokens(HEADS),
  tokens(SHARED),
  tokens(SHARED),
  cache(1, SHARED),
  cache(1, SHARED),
  counted([1], -1),
  counted([], 0),
];
const angles = [floats(POSITIONS, SIZE / 2), floats(POSITIONS, SIZE / 2)];
const sharing = { num_heads: HEADS, kv_num_heads: SHARED };
const causal = { num_heads: HEADS, unidirectional: 1, mask_filter_value: -5 };
const _ = undefined;

test.each([
  ["GroupQueryAttention", "plainly", grouped, sharing],
  ["GroupQueryAttention", "in a window", [...grouped, ...angles], { ...sharing, do_rotary: 1, local_window_size: 4 }],
  ["GroupQueryAttention", "at given positions", [...grouped, ...angles, positions, bias], { ...sharing, do_rotary: 1 }],
  [
    "GroupQueryAttention",
    "with sinks and norms",
    [...grouped, _, _, _, _, floats(HEADS), _, _, floats(SIZE), floats(SIZE)],
    { ...sharing, softcap: 2 },
  ],
  [
    "MultiHeadAttention",
    "with masks",
    [...range(3).map(() => tokens(HEADS)), _, mask, bias, cache(1, HEADS), cache(1, HEADS)],
    causal,
  ],
  [
    "Attention",
    "with masks",
    [tokens(1), floats(SIZE, 3 * HEADS * SIZE), floats(3 * HEADS * SIZE), mask, cache(2, 1, HEADS)],
    causal,
  ],
])("%s %s follows reference while its cache grows", async (op, _title, operands, attributes) => {
  const draft = new Draft({ opset: 21 });
  const fed = new Map();
  const inputs = operands.map((operand, i) => {
    if (!Array.isArray(operand)) return operand && draft.constant(operand);
    const input = inputValue(`input${i}`, tensorType(operand[0], operand[1]));
    fed.set(input, operand[2]);
    return input;
  });
  const caches = [...fed.keys()].filter((input) => fed.get(input) === undefined);
  const { outputs } = draft.node(`com.microsoft.${op}`, inputs, attributes, 1 + caches.length);
  const data = makeModelData(new Graph({ inputs: [...fed.keys()], outputs }));
  const [jit, reference] = await Promise.all([JIT, "reference"].map((backend) => loadModel(data, { backend })));
  let past = caches.map(({ dims }) => floats(...dims.with(-2, 0)));
  for (const length of LENGTHS) {
    const cached = past[0].dims.at(-2);
    const feeds = Object.fromEntries(
      Array.from(fed, ([input, draw]) => [input.name, draw?.(length, cached) ?? past[caches.indexOf(input)]]),
    );
    const [actual, expected] = [await jit.infer(feeds), await reference.infer(feeds)];
    for (const { name } of outputs)
      expect(compareValues(actual[name], expected[name], TOLERANCE), `after ${cached}`).toBeUndefined();
    past = outputs.slice(1).map(({ name }) => actual[name]);
  }
  await jit.dispose();
});
