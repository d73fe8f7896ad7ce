import { describe, expect, it } from "vitest";

import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { floats, inferOp, int64s, open } from "../support/operators.ts";

const inDomain = (rows) => rows.map(([title, op, ...rest]) => [title, `com.microsoft.${op}`, ...rest]);
const bytes = (dims, values) => tensorOf("uint8", dims, values);
const int32s = (dims, values) => tensorOf("int32", dims, values);
/** A scale and a zero point. */
const coded = (scale, zeroPoint = 0) => [floats([], [scale]), bytes([], [zeroPoint])];
const none = undefined;

describe("fused operators", () => {
  itComputes(
    inDomain([
      ["adds a bias before a GELU", "BiasGelu", [vector(0, 1), vector(-1, 1)], {}, vector(-0.158655, 1.9545)],
      ["approximates a GELU", "FastGelu", [vector(-1)], {}, vector(-0.158808)],
      [
        "gates one half by the other",
        "BiasSplitGelu",
        [floats([2, 2], [2, 1, 3, -2]), vector(0, 1)],
        {},
        floats([2, 1], [3.908999, -0.475966]),
      ],
      [
        "adds before it activates",
        "FusedConv",
        [counting(1, 1, 3), full([1, 1, 1], 2), none, full([1, 1, 3], -3)],
        { activation: "Clip", activation_params: [0, 2] },
        floats([1, 1, 3], [0, 1, 2]),
      ],
      [
        "takes an activation's default",
        "FusedGemm",
        [full([1, 1], -100), counting(1, 2)],
        { activation: "LeakyRelu" },
        floats([1, 2], [-1, -2]),
      ],
      [
        "moves a batch axis",
        "FusedMatMul",
        [counting(2, 2, 1), counting(2, 1, 1)],
        { transBatchA: 1, alpha: 10 },
        floats([2, 2, 1], [10, 30, 40, 80]),
      ],
      [
        "normalises a sum",
        "SkipLayerNormalization",
        [counting(1, 2), floats([1, 2], [0, 2]), vector(1, 2), vector(0, 10), vector(0, 1)],
        {},
        [floats([1, 2], [-1, 12]), floats([1, 1], [3]), floats([1, 1], [0.5]), floats([1, 2], [1, 5])],
      ],
      [
        "normalises by the root mean square",
        "SkipSimplifiedLayerNormalization",
        [floats([1, 2], [1, 6]), floats([1, 2], [0, 1]), vector(1, 1)],
        {},
        floats([1, 2], [0.2, 1.4]),
      ],
      [
        "embeds tokens",
        "EmbedLayerNormalization",
        [
          int32s([1, 2], [1, 0]),
          none,
          counting(2, 2),
          floats([2, 2], [0, 0, 5, 0]),
          none,
          vector(1, 1),
          vector(0, 0),
          int32s([1, 2], [1, 0]),
        ],
        {},
        [floats([1, 2, 2], [-1, 1, 1, -1]), int32s([1], [1]), floats([1, 2, 2], [3, 4, 6, 2])],
      ],
    ]),
  );

  itRefuses(
    inDomain([
      [
        "an unknown activation",
        "FusedGemm",
        [counting(1, 1), counting(1, 1)],
        { activation: "Maxout" },
        "UnsupportedOperatorAttribute",
        "Maxout",
      ],
      [
        "an id outside its table",
        "EmbedLayerNormalization",
        [int32s([1, 1], [2]), none, counting(2, 1), counting(1, 1), none, vector(1), vector(0)],
        {},
        "IndexOutOfRange",
        "id 2",
      ],
    ]),
  );
});

describe("quantized operators", () => {
  const nibbles = bytes([1, 1, 8], [0xa9]);
  const fourBits = { K: 2, N: 1, block_size: 16 };

  itComputes(
    inDomain([
      [
        "adds",
        "QLinearAdd",
        [bytes([2], [3, 255]), ...coded(2, 1), bytes([1], [8]), ...coded(0.5), ...coded(1, 10)],
        {},
        bytes([2], [18, 255]),
      ],
      [
        "brings parts to one scale",
        "QLinearConcat",
        [...coded(1), bytes([1], [3]), ...coded(2), bytes([1], [3]), ...coded(1, 1)],
        { axis: 0 },
        bytes([2], [6, 2]),
      ],
      [
        "pools with channels last",
        "QLinearGlobalAveragePool",
        [bytes([1, 2, 2], [1, 10, 3, 20]), ...coded(1), ...coded(0.5)],
        { channels_last: 1 },
        bytes([1, 1, 2], [4, 30]),
      ],
      [
        "normalises",
        "QLinearSoftmax",
        [bytes([2], [7, 7]), ...coded(1), ...coded(1 / 256)],
        { opset: 13 },
        bytes([2], [128, 128]),
      ],
      [
        "leaves a Gemm real without an output scale",
        "QGemm",
        [bytes([1, 1], [3]), ...coded(0.5, 1), bytes([2, 1], [1, 2]), ...coded(3), int32s([2], [2, 0])],
        { transB: 1, alpha: 2 },
        floats([1, 2], [12, 12]),
      ],
      [
        "quantizes its input",
        "DynamicQuantizeMatMul",
        [floats([1, 2], [255, 1.4]), bytes([2, 1], [1, 3]), ...coded(2, 1), vector(0.5)],
        {},
        floats([1, 1], [4.5]),
      ],
      [
        "centres packed weights",
        "MatMulNBits",
        [floats([1, 2], [1, 10]), nibbles, vector(0.5)],
        fourBits,
        floats([1, 1], [10.5]),
      ],
      [
        "unpacks zero points",
        "MatMulNBits",
        [floats([1, 2], [1, 10]), nibbles, vector(1), bytes([1], [0x09]), none, vector(100)],
        fourBits,
        floats([1, 1], [110]),
      ],
      [
        "gathers packed rows, and zeros out of range",
        "GatherBlockQuantized",
        [bytes([2, 1], [0x00, 0xa9]), int64s([-1, 2]), floats([2, 1], [1, 3])],
        { block_size: 16 },
        floats([2, 2], [3, 6, 0, 0]),
      ],
    ]),
  );

  itRefuses(
    inDomain([
      [
        "too few packed weights",
        "MatMulNBits",
        [counting(1, 2), bytes([1], [0]), vector(1)],
        fourBits,
        "DimensionMismatch",
        "expected 8",
      ],
      [
        "a group past the blocks",
        "MatMulNBits",
        [counting(1, 2), nibbles, vector(1), none, int32s([2], [0, 1])],
        fourBits,
        "IndexOutOfRange",
        "group 1",
      ],
    ]),
  );
});

describe("distances and hashes", () => {
  const texts = tensorOf("string", [3], ["", "abc", "héllo😀"]);

  itComputes(
    inDomain([
      ["squares distances", "CDist", [counting(1, 2), floats([2, 2], [1, 2, 4, 6])], {}, floats([1, 2], [0, 25])],
      [
        "keeps a small distance between far points",
        "CDist",
        [floats([1, 1], [10000]), floats([1, 1], [10000.5])],
        { metric: "euclidean" },
        floats([1, 1], [0.5]),
      ],
      [
        "hashes integers",
        "MurmurHash3",
        [int32s([2], [0, 3])],
        { seed: 5 },
        tensorOf("uint32", [2], [3060598772, 2214383896]),
      ],
      [
        "hashes UTF-8",
        "MurmurHash3",
        [texts],
        { seed: -3, positive: 0 },
        int32s([3], [-1439260180, 1492753159, -323955214]),
      ],
    ]),
  );

  itRefuses(
    inDomain([
      [
        "another metric",
        "CDist",
        [counting(1, 2), counting(1, 2)],
        { metric: "cosine" },
        "UnsupportedOperatorAttribute",
        "cosine",
      ],
      ["points of two lengths", "CDist", [counting(1, 2), counting(1, 3)], {}, "DimensionMismatch", "expected 2"],
    ]),
  );
});

describe("attention", () => {
  // With equal scores, each query gives the mean of the values that it may see.
  const zeros = (length, width = 1) => full([1, length, width], 0);
  const column = (...values) => floats([1, values.length, 1], values);
  const cache = (...values) => floats([1, 1, values.length, 1], values);
  const lengths = (total) => [int32s([1], [total - 1]), int32s([], [total])];
  const valuesOnly = floats([1, 3], [0, 0, 1]);
  const oneHead = { num_heads: 1, kv_num_heads: 1 };
  const quarterTurns = [floats([2, 1], [1, 0]), floats([2, 1], [0, 1])];

  itComputes(
    inDomain([
      [
        "masks by length",
        "Attention",
        [column(2, 4, 9), valuesOnly, none, int32s([1], [2])],
        { num_heads: 1 },
        column(3, 3, 3),
      ],
      [
        "looks back at its past",
        "Attention",
        [column(4, 9), valuesOnly, none, none, floats([2, 1, 1, 1, 1], [0, 2])],
        { num_heads: 1, unidirectional: 1 },
        [column(3, 5), floats([2, 1, 1, 3, 1], [0, 0, 0, 2, 4, 9])],
      ],
      [
        "weighs by scaled scores",
        "MultiHeadAttention",
        [column(1), column(0, Math.log(9)), column(0, 4)],
        { num_heads: 1, scale: 0.5 },
        column(3),
      ],
      [
        "unpacks queries, keys and values",
        "MultiHeadAttention",
        [floats([1, 2, 1, 3, 1], [0, 0, 2, 0, 0, 4]), none, none, vector(0, 0, 10)],
        { num_heads: 1 },
        column(13, 13),
      ],
      [
        "shares keys among heads",
        "GroupQueryAttention",
        [zeros(2, 2), zeros(2), column(2, 4), none, none, ...lengths(2)],
        { num_heads: 2, kv_num_heads: 1 },
        floats([1, 2, 2], [2, 2, 3, 3]),
      ],
      [
        "writes into a cache with room to spare",
        "GroupQueryAttention",
        [zeros(1), column(1), column(4), cache(5, 0, 0), cache(2, 0, 0), ...lengths(2)],
        oneHead,
        [column(3), cache(5, 1, 0), cache(2, 4, 0)],
      ],
      [
        "keeps to a window",
        "GroupQueryAttention",
        [zeros(3), zeros(3), column(2, 4, 8), none, none, ...lengths(3)],
        { ...oneHead, local_window_size: 2 },
        column(2, 3, 6),
      ],
      [
        "gives a sink its share",
        "GroupQueryAttention",
        [zeros(1), zeros(1), column(4), none, none, ...lengths(1)],
        { ...oneHead, smooth_softmax: 1 },
        column(2),
      ],
      [
        "rotates from an offset",
        "RotaryEmbedding",
        [counting(1, 2, 2), int64s([0]), ...quarterTurns],
        {},
        floats([1, 2, 2], [1, 2, -4, 3]),
      ],
    ]),
  );

  itInfers(
    inDomain([
      [
        "a cache that grows",
        "MultiHeadAttention",
        [
          ...[0, 1, 2].map(() => open("float32", ["n", 1, 8])),
          none,
          none,
          none,
          ...[0, 1].map(() => open("float32", ["n", 2, 5, 4])),
        ],
        { num_heads: 2 },
        [
          ["n", 1, 8],
          ["n", 2, 6, 4],
          ["n", 2, 6, 4],
        ],
      ],
    ]),
  );

  const windowed = [
    "GroupQueryAttention",
    [zeros(1), zeros(1), zeros(1), cache(0), cache(0), ...lengths(1)],
    { ...oneHead, sliding_window_cache: 1 },
  ];

  itRefuses(
    inDomain([
      [
        "a length past its cache",
        "GroupQueryAttention",
        [zeros(1), zeros(1), zeros(1), cache(0), cache(0), ...lengths(3)],
        oneHead,
        "IndexOutOfRange",
        "length 3",
      ],
      [
        "a position past its cache",
        "RotaryEmbedding",
        [counting(1, 2, 2), int64s([1]), ...quarterTurns],
        {},
        "IndexOutOfRange",
        "position 2",
      ],
      [
        "a mask of the wrong dims",
        "Attention",
        [column(1, 2), valuesOnly, none, int32s([1, 3], [1, 1, 1])],
        { num_heads: 1 },
        "DimensionMismatch",
        "mask",
      ],
      ...["do_rotary", "past_present_share_buffer"].map((name) => [
        name,
        "Attention",
        [column(1), valuesOnly],
        { num_heads: 1, [name]: 1 },
        "UnsupportedOperatorAttribute",
        name,
      ]),
      ...["past_sequence_length", "cache_indirection"].map((name, i) => [
        name,
        "MultiHeadAttention",
        [...[0, 1, 2].map(() => zeros(1)), ...new Array(5 + i).fill(none), int32s([1], [0])],
        { num_heads: 1 },
        "UnsupportedOperator",
        "sharing one buffer",
      ]),
      ...[
        ["kv_cache_bit_width", 8],
        ["k_quant_type", "PER_TENSOR"],
        ["v_quant_type", "PER_CHANNEL"],
      ].map(([name, value]) => [
        name,
        windowed[0],
        windowed[1],
        { ...oneHead, [name]: value },
        "UnsupportedOperatorAttribute",
        name,
      ]),
      ["a cache that evicts", ...windowed, "UnsupportedOperatorAttribute", "sliding_window_cache"],
    ]),
  );

  it("infers a node that only an engine can run", () => {
    const [op, inputs, attributes] = windowed;
    expect(inferOp(`com.microsoft.${op}`, inputs, attributes).outputs[0].dims).toEqual([1, 1, 1]);
  });
});
