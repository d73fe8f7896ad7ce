import { describe, expect, it } from "vitest";
import { packedBlocks } from "../../src/ops/index.ts";
import { loadLowerings, lowerGraph } from "../../src/passes/index.ts";
import { tensorOf } from "../../src/tensor/index.ts";
import { itComputes, itInfers, itRefuses } from "../support/operator-tables.ts";
import { floats, int64s, open } from "../support/operators.ts";
import { runGraph, sample } from "../support/passes.ts";

const bytes = (...values) => tensorOf("uint8", [values.length], values);
const count = (value) => int64s([value], []);
const ternary = { radix: 3, group_size: 5 };

describe("Pack and Unpack", () => {
  const columns = tensorOf("uint8", [3, 2], [1, 31, 2, 0, 3, 16]);
  itComputes([
    ["codes run on into the next byte", "Pack", [bytes(7, 0, 7)], { bits: 3 }, bytes(0b11000111, 1)],
    [
      "each line starts a word",
      "Pack",
      [columns],
      { bits: 5, axis: 0, output_type: 12 },
      tensorOf("uint32", [1, 2], [1 + (2 << 5) + (3 << 10), 31 + (16 << 10)]),
    ],
    ["the last group is filled with zeros", "Pack", [bytes(2, 2, 2, 2, 2, 0, 1)], ternary, bytes(242, 3)],
    [
      "a group may take 63 bits",
      "Pack",
      [bytes(...new Array(9).fill(126))],
      { radix: 127, group_size: 9 },
      bytes(...new Uint8Array(BigUint64Array.of(127n ** 9n - 1n).buffer)),
    ],
    ["spare bits are ignored", "Unpack", [bytes(0b11101010), count(2)], { bits: 3 }, bytes(2, 5)],
    ["spare digits are ignored", "Unpack", [bytes(1 + 2 * 3 + 81), count(2)], ternary, bytes(1, 2)],
  ]);
  itInfers([
    ["the other axes", "Pack", [open("uint8", ["n", 9])], { bits: 2 }, [["n", 3]]],
    ["an open count", "Unpack", [open("uint8", ["n", 3]), open("int64", [])], { bits: 2 }, [["n", null]]],
  ]);
  itRefuses([
    ["both spellings", "Pack", [bytes(0)], { bits: 2, ...ternary }, "UnsupportedOperatorAttribute", "either"],
    ["a group past int64", "Pack", [bytes(0)], { radix: 2, group_size: 63 }, "UnsupportedOperatorAttribute", "int64"],
    ["a code past its bits", "Pack", [bytes(4)], { bits: 2 }, "IndexOutOfRange", "code 4"],
    ["too few words", "Unpack", [bytes(0), count(5)], { bits: 2 }, "DimensionMismatch", "for 5 codes"],
    ["a group that no codes make", "Unpack", [bytes(243), count(5)], ternary, "IndexOutOfRange", "too large"],
  ]);
});

describe("DequantizePacked", () => {
  const q4 = { format: "gguf:q4_0", shape: [32] };
  const block = bytes(0, 0x38, 0xf0, ...new Array(15).fill(0x88));
  const zeros = new Array(15).fill(0);
  itComputes([
    ["low nibbles come first", "DequantizePacked", [block], q4, floats([32], [-4, ...zeros, 3.5, ...zeros])],
  ]);
  itRefuses([
    [
      "an unknown format",
      "DequantizePacked",
      [block],
      { ...q4, format: "q4_0" },
      "UnsupportedOperatorAttribute",
      "gguf:q4_0",
    ],
    [
      "part of a block",
      "DequantizePacked",
      [block],
      { ...q4, shape: [2, 16] },
      "UnsupportedOperatorAttribute",
      "multiple of 32",
    ],
    ["too few bytes", "DequantizePacked", [block], { ...q4, shape: [64] }, "DimensionMismatch", "expected 36"],
  ]);

  const scrambled = (length) =>
    Array.from({ length }, (_, i) => Math.floor((i * i * 2654435761 + i * 40503 + 12345) / 2048) % 256);
  const digest = ({ data }) =>
    new Uint32Array(data.map((value) => (Number.isNaN(value) ? 0 : value)).buffer).reduce(
      (hash, word) => (hash * 31 + word) % 1000000007,
      0,
    );
  /** The digests of what onnx.reference gives for four scrambled blocks. */
  const digests = {
    q4_0: 576875558,
    q4_1: 809067228,
    q5_0: 12620951,
    q5_1: 133503843,
    q8_0: 739368273,
    q8_1: 723502518,
    q2_k: 456419658,
    q3_k: 80018542,
    q4_k: 11622875,
    q5_k: 194389105,
    q6_k: 225808801,
    q8_k: 145439249,
    iq2_xxs: 949460187,
    iq2_xs: 138630190,
    iq3_xxs: 811011759,
    iq1_s: 813962595,
    iq4_nl: 624460094,
    iq3_s: 244855986,
    iq2_s: 514928290,
    iq4_xs: 965305444,
    iq1_m: 736492633,
    tq1_0: 942352863,
    tq2_0: 545352506,
    mxfp4: 357617404,
    nvfp4: 325143977,
    q1_0: 918930130,
    q2_0: 910069851,
  };

  it.each(Object.keys(packedBlocks))("%s gives every bit, by its kernel and once lowered", async (format) => {
    const [elements, size] = packedBlocks[format];
    const x = bytes(...scrambled(4 * size));
    const { graph, feeds } = sample(
      (g, input) =>
        [input(x), g.constant(x)].map((value) => g.op("DequantizePacked", [value], { format, shape: [4, elements] })),
      29,
    );
    await loadLowerings(graph.nodes);
    const results = [...(await runGraph(graph, feeds)), ...(await runGraph(lowerGraph(graph), feeds))];
    expect(results.map(digest)).toEqual(new Array(4).fill(digests[format.slice("gguf:".length)]));
  });
});
