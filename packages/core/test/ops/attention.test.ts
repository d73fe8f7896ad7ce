import { describe, expect, it } from "vitest";
import { defaultLimits } from "../../src/errors/index.ts";
import { Graph } from "../../src/graph/index.ts";
import { Draft } from "../../src/ops/index.ts";
import { referenceBackend } from "../../src/reference/index.ts";
import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { errorOf, floats, inferOp, int64s, open } from "../support/operators.ts";

const _ = undefined;
const head = (...values) => floats([1, 1, values.length, 1], values);
const tokens = (...values) => floats([1, values.length, 1], values);
/** Equal scores, so that each query gives the mean of the values that it may see. */
const even = [head(0, 0), head(1, 1, 1), head(3, 6, 12)];

describe("Attention", () => {
  const capped = 2 * Math.tanh(3);
  itComputes([
    ["weights values by the softmax", "Attention", [head(1), head(0, Math.log(3)), head(4, 8)], {}, head(7)],
    ["survives large scores", "Attention", [head(1000), head(1000, 999), head(4, 8)], {}, head(4)],
    ["hides later keys", "Attention", even, { is_causal: 1 }, head(3, 4.5)],
    [
      "gives zeros where all keys are masked",
      "Attention",
      [...even, tensorOf("bool", [2, 3], [1, 0, 1, 0, 0, 0])],
      {},
      head(7.5, 0),
    ],
    ["masks keys past a short mask", "Attention", [...even, vector(0, Math.log(2))], {}, head(5, 5)],
    ["skips padding keys", "Attention", [...even, _, _, _, int64s([2])], {}, head(4.5, 4.5)],
    [
      "aligns queries with the end of an outside cache",
      "Attention",
      [...even, _, _, _, int64s([3])],
      { is_causal: 1 },
      head(4.5, 7),
    ],
    [
      "appends to its cache",
      "Attention",
      [head(0, 0), head(2, 3), head(6, 12), _, head(1), head(3)],
      { is_causal: 1 },
      [head(4.5, 7), head(1, 2, 3), head(3, 6, 12)],
    ],
    [
      "shares packed key heads",
      "Attention",
      [full([1, 1, 4], 0), counting(1, 1, 2), counting(1, 1, 2)],
      { q_num_heads: 4, kv_num_heads: 2 },
      floats([1, 1, 4], [1, 1, 2, 2]),
    ],
    ...[6, capped, capped + 1, 1].map((score, mode) => [
      `shows the scores at stage ${mode}`,
      "Attention",
      [head(2), head(3), head(5), vector(1)],
      { softcap: 2, qk_matmul_output_mode: mode },
      [head(5), head(3), head(5), head(score)],
    ]),
  ]);
  itInfers([
    [
      "packed heads",
      "Attention",
      [open("float32", ["n", "t", 8]), open("float32", ["n", "s", 4]), open("float32", ["n", "s", 6])],
      { q_num_heads: 4, kv_num_heads: 2 },
      [
        ["n", "t", 12],
        ["n", 2, "s", 2],
        ["n", 2, "s", 3],
        ["n", 4, "t", "s"],
      ],
    ],
  ]);
  itRefuses([
    ["fewer values than keys", "Attention", [head(0), head(1, 1), head(1)], {}, "DimensionMismatch", "sequence length"],
    [
      "packed heads without their number",
      "Attention",
      [tokens(1), tokens(1), tokens(1)],
      {},
      "InvalidGraph",
      "q_num_heads",
    ],
    ["a mask longer than the keys", "Attention", [...even, vector(0, 0, 0, 0)], {}, "DimensionMismatch", "covers 4"],
    ["half a cache", "Attention", [...even, _, head(1)], {}, "InvalidGraph", "past_value"],
  ]);
});

describe("RotaryEmbedding", () => {
  const x = counting(1, 1, 4);
  const quarterTurn = (pairs) => [full([1, 1, pairs], 0), full([1, 1, pairs], 1)];
  const caches = [floats([2, 1], [1, 0]), floats([2, 1], [0, 1])];
  itComputes([
    [
      "pairs the halves of a head",
      "RotaryEmbedding",
      [x, ...quarterTurn(2)],
      { num_heads: 1 },
      floats([1, 1, 4], [-3, -4, 1, 2]),
    ],
    [
      "pairs neighbours",
      "RotaryEmbedding",
      [x, ...quarterTurn(2)],
      { num_heads: 1, interleaved: 1 },
      floats([1, 1, 4], [-2, 1, -4, 3]),
    ],
    [
      "turns part of a head",
      "RotaryEmbedding",
      [x, ...quarterTurn(1)],
      { num_heads: 1, rotary_embedding_dim: 2 },
      floats([1, 1, 4], [-2, 1, 3, 4]),
    ],
    [
      "looks positions up",
      "RotaryEmbedding",
      [counting(1, 1, 2, 2), ...caches, int64s([1, 0], [1, 2])],
      {},
      floats([1, 1, 2, 2], [-2, 1, 3, 4]),
    ],
  ]);
  itRefuses([
    [
      "a position past the cache",
      "RotaryEmbedding",
      [x, ...caches, int64s([2], [1, 1])],
      { num_heads: 2 },
      "IndexOutOfRange",
      "position 2",
    ],
  ]);
});

describe("LinearAttention", () => {
  const inputs = [tokens(1, 2), tokens(1, 1), tokens(4, 8), head(2)];
  const [decay, beta] = [tokens(-Math.LN2, -Math.LN2), tokens(0.5, 0.5)];
  const rule = (name) => ({ q_num_heads: 1, kv_num_heads: 1, update_rule: name });
  itComputes([
    ["linear", "LinearAttention", inputs, rule("linear"), [tokens(6, 28), head(14)]],
    ["gated", "LinearAttention", [...inputs, decay], rule("gated"), [tokens(5, 21), head(10.5)]],
    ["delta", "LinearAttention", [...inputs, _, beta], rule("delta"), [tokens(3, 11), head(5.5)]],
    ["gated_delta", "LinearAttention", [...inputs, decay, beta], rule("gated_delta"), [tokens(2.5, 9.25), head(4.625)]],
  ]);
});

describe("FlexAttention", () => {
  const op = "ai.onnx.preview.FlexAttention";
  itComputes([["attends without modifiers", op, even, {}, head(7, 7)]]);
  itRefuses([
    ["heads of different sizes", op, [counting(1, 1, 1, 2), head(1), head(1)], {}, "DimensionMismatch", "head size"],
  ]);

  const modifier = (name, operand) => {
    const scores = open("float32", null, "scores");
    const draft = new Draft({ opset: 23 });
    return new Graph({ inputs: [scores], outputs: [draft.op(name, [scores, draft.constant(operand)])] });
  };

  it("passes scores and probabilities through its subgraphs", async () => {
    const inputs = ["q", "k", "v"].map((name) => open("float32", null, name));
    const modifiers = { score_mod: modifier("Add", vector(0, 0, -Infinity)), prob_mod: modifier("Mul", vector(2)) };
    const graph = new Graph({ inputs, outputs: inferOp(op, inputs, modifiers).outputs });
    const executable = await referenceBackend.compile(graph, {}, { limits: defaultLimits });
    expect(executable.runSync(even)).toEqual([head(9, 9)]);
  });

  it("refuses a subgraph that changes the dims", async () => {
    const attributes = { score_mod: modifier("Add", full([2, 1, 1, 1], 0)) };
    expect((await errorOf(() => inferOp(op, even, attributes))).code).toBe("DimensionMismatch");
  });
});
