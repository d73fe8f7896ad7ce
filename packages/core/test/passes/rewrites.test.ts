import { describe, expect, test } from "vitest";
import { Graph } from "../../src/graph/index.ts";
import { loadKernels } from "../../src/ops/index.ts";
import {
  applyRewrites,
  foldingRewrites,
  layerRewrites,
  shareEqualNodes,
  tidyingRewrites,
} from "../../src/passes/index.ts";
import { tensorOf } from "../../src/tensor/index.ts";
import { expectSameOutputs, noise, opsOf, sample } from "../support/passes.ts";

const weight = (g, dims, seed = 7) => g.constant(noise(dims, seed));
const conv = (g, x, attributes = {}) => g.op("Conv", [x, weight(g, [3, 2, 3, 3]), weight(g, [3])], attributes);
const batchNorm = (g, x) =>
  g.op("BatchNormalization", [
    x,
    weight(g, [3], 2),
    weight(g, [3], 3),
    weight(g, [3], 4),
    g.tensor("float32", [3], [0.5, 1, 4]),
  ]);
const padded = (g, x, fill, pads = [0, 0, 1, 0, 0, 0, 1, 1]) =>
  g.op("Pad", [x, g.ints(pads), fill === undefined ? fill : g.scalar("float32", fill)]);
const transpose = (g, x, ...perm) => g.op("Transpose", [x], { perm });
const branch = (value) => new Graph({ inputs: [], outputs: [value], nodes: [value.producer] });
const IMAGE = [1, 2, 5, 5];
const POOL = { kernel_shape: [3, 3], strides: [2, 2] };
/** Stands for the operators that a case starts with, when the rewrite must leave it alone. */
const KEPT = null;

/** For each rewrite: what a case shows, the operators that are left, its graph, and its opset if that matters. */
const cases = {
  "fold-known-values": [["a fixed Shape", "Reshape", (g, x) => g.op("Reshape", [x([6]), g.op("Shape", [x([2, 3])])])]],
  "fold-reshaped-weight": [
    ["a large weight", "Add", (g, x) => g.plus(x([2000]), g.reshape(weight(g, [40, 50]), [-1]))],
  ],
  "fold-constants": [
    ["a product of weights", "Add", (g, x) => g.plus(x([2, 2]), g.matMul(weight(g, [2, 3]), weight(g, [3, 2])))],
    ["growth past the cap", KEPT, (g, x) => g.reduce("Max", g.plus(x([1]), g.expand(weight(g, [1]), [300_000])), [0])],
    ["quantized weights", KEPT, (g) => g.op("DequantizeLinear", [g.constant(noise([4], 1, "int8")), weight(g, [])])],
  ],
  "resolve-if": [
    [
      "a false condition",
      "Neg",
      (g, input) => {
        const x = input([3]);
        return g.op("If", [g.scalar("bool", 0)], {
          then_branch: branch(g.math("Abs", x)),
          else_branch: branch(g.math("Neg", x)),
        });
      },
    ],
  ],
  "resolve-sequence": [
    [
      "unbind",
      "Gather",
      (g, x) => g.op("SequenceAt", [g.op("SplitToSequence", [x([2, 3])], { axis: 1, keepdims: 0 }), g.count(-1)]),
    ],
    [
      "uneven chunks",
      "Slice",
      (g, x) => g.op("SequenceAt", [g.op("SplitToSequence", [x([7]), g.count(3)]), g.count(2)]),
    ],
    [
      "edits and a stack",
      "Unsqueeze Unsqueeze Concat",
      (g, x) => {
        const three = g.op("SequenceInsert", [g.op("SequenceConstruct", [x([2]), x([2])]), x([2]), g.count(-1)]);
        return g.op("ConcatFromSequence", [g.op("SequenceErase", [three])], { axis: -1, new_axis: 1 });
      },
    ],
    ["an open length", KEPT, (g, x) => g.op("SequenceLength", [g.op("SplitToSequence", [x([3], ["n"])])])],
  ],
  "drop-identity": [["an inner one", "Neg", (g, x) => g.math("Neg", g.op("Identity", [x([2])]))]],
  "drop-dropout": [
    ["inference", "", (g, x) => g.op("Dropout", [x([2])])],
    ["a mask in use", KEPT, (g, x) => g.node("Dropout", [x([2])], {}, 2).outputs],
  ],
  "drop-same-shape": [["equal dims", "", (g, x) => g.op("Flatten", [x([2, 3])])]],
  "drop-idle-expand": [
    ["a smaller shape", "", (g, x) => g.expand(x([2, 3]), [1, 3])],
    ["a new axis", KEPT, (g, x) => g.expand(x([3]), [1, 3])],
  ],
  "drop-idle-tile": [["one of each", "", (g, x) => g.op("Tile", [x([2, 3]), g.ints([1, 1])])]],
  "drop-idle-cast": [["the same dtype", "", (g, x) => g.op("Cast", [x([2])], { to: 1 })]],
  "drop-idle-pad": [["no padding", "", (g, x) => g.pad(x([2]), 0, 0, 0)]],
  "drop-lone-operand": [["a sum of one", "", (g, x) => g.op("Sum", [x([2])])]],
  "drop-lone-split": [["one part", "", (g, x) => g.op("Split", [x([2])], { num_outputs: 1 })]],
  "drop-idle-resize": [
    ["scales of 1", "", (g, x) => g.op("Resize", [x([3]), undefined, g.tensor("float32", [1], [1])])],
    [
      "moved samples",
      KEPT,
      (g, x) => g.op("Resize", [x([3]), undefined, g.tensor("float32", [1], [1.2])], { mode: "linear" }),
    ],
  ],
  "drop-idle-gather": [
    ["every index in order", "", (g, x) => g.gather(x([3]), g.ints([0, 1, 2]))],
    ["another order", KEPT, (g, x) => g.gather(x([3]), g.ints([0, 2, 1]))],
  ],
  "drop-idle-reduction": [["an axis of 1", "", (g, x) => g.reduce("Sum", x([2, 1]), [-1])]],
  "drop-idle-clip": [["no bounds", "", (g, x) => g.math("Clip", x([2]), -Infinity, Infinity)]],
  "drop-idle-slice": [
    ["to the end of an open axis", "", (g, x) => g.slice(x([3], ["n"]), 0, 0)],
    ["a reversal", KEPT, (g, x) => g.slice(x([3]), 0, -1, -4, -1)],
  ],
  "drop-neutral-operand": [
    ["1 * x", "", (g, x) => g.math("Mul", 1, x([2]))],
    ["0 - x", KEPT, (g, x) => g.minus(0, x([2]))],
    ["zeros that broadcast", KEPT, (g, x) => g.plus(x([2]), g.tensor("float32", [2, 1], [0, 0]))],
  ],
  "resolve-where": [["all false", "", (g, x) => g.where(g.scalar("bool", 0), 1, x([2]))]],
  "swap-where": [["a Not", "Less Where", (g, x) => g.where(g.math("Not", g.math("Less", x([4]), 0)), x([4]), 9)]],
  "merge-reshapes": [
    ["three in a row", "Reshape", (g, x) => g.unsqueeze(g.op("Flatten", [g.reshape(x([12]), [2, 3, 2])]), 0)],
    [
      "a 0 that copies the inner dim",
      "Reshape",
      (g, x) => g.op("Reshape", [g.reshape(x([2, 6]), [3, 4]), g.ints([0, 2, 2])]),
    ],
    ["two open dims that move", KEPT, (g, x) => g.unsqueeze(g.unsqueeze(x([2, 3], ["a", "b"]), 0), 0)],
  ],
  "fix-reshape": [
    [
      "copied dims",
      "Reshape",
      (g, input) => {
        const x = input([2, 3, 4], ["a", "b", 4]);
        return g.reshape(x, [g.size(x, 0), g.size(x, 1), 2, 2]);
      },
    ],
    ["a dim of another value", KEPT, (g, x) => g.reshape(x([2, 4], ["a", 4]), [g.size(x([4], ["b"]), 0), 2])],
  ],
  "keep-reduced-axes": [
    ["the same axis", "ReduceSum", (g, x) => g.unsqueeze(g.reduce("Sum", x([2, 3]), [1], false), -1)],
    ["another axis", KEPT, (g, x) => g.unsqueeze(g.reduce("Sum", x([2, 3]), [1], false), 0)],
  ],
  "merge-transposes": [
    ["two turns", "Transpose", (g, x) => transpose(g, transpose(g, x([2, 3, 4]), 1, 2, 0), 0, 2, 1)],
    ["there and back", "", (g, x) => transpose(g, transpose(g, x([2, 3, 4]), 1, 2, 0), 2, 0, 1)],
  ],
  "transpose-to-reshape": [
    ["axes of 1", "Reshape", (g, x) => transpose(g, x([2, 1, 3]), 1, 0, 2)],
    ["other axes", KEPT, (g, x) => transpose(g, x([2, 1, 3]), 2, 1, 0)],
  ],
  "cancel-transposes": [
    [
      "a bias and a gate",
      "Add Sigmoid Mul",
      (g, x) => {
        const sum = g.plus(transpose(g, x([2, 3, 4]), 1, 2, 0), weight(g, [2]));
        return transpose(g, g.times(sum, g.math("Sigmoid", sum)), 2, 0, 1);
      },
    ],
    [
      "a turn that does not undo",
      KEPT,
      (g, x) => transpose(g, g.math("Neg", transpose(g, x([2, 3, 4]), 1, 2, 0)), 1, 2, 0),
    ],
    [
      "a value that others read",
      KEPT,
      (g, x) => {
        const inner = g.math("Neg", transpose(g, x([2, 3]), 1, 0));
        return [inner, transpose(g, g.math("Exp", inner), 1, 0)];
      },
    ],
  ],
  "merge-slices": [
    ["two axes", "Slice", (g, x) => g.slice(g.slice(x([4, 5], ["n", 5]), 0, 1), 1, 0, -1, 2)],
    ["one axis, backwards to its start", "Slice", (g, x) => g.slice(g.slice(x([9]), 0, 0, 8, 2), 0, -1, -99, -1)],
    [
      "attributes",
      "Slice",
      (g, x) => g.op("Slice", [g.op("Slice", [x([9])], { starts: [2], ends: [8] })], { starts: [1], ends: [-1] }),
      9,
    ],
    ["one open axis", KEPT, (g, x) => g.slice(g.slice(x([9], ["n"]), 0, 1), 0, -3)],
  ],
  "merge-concats": [
    [
      "one axis, and an empty part",
      "Concat",
      (g, x) => g.concat([x([2, 0]), g.concat([x([2, 1]), x([2, 2])], -1), x([2, 1])], 1),
    ],
    ["two axes", KEPT, (g, x) => g.concat([g.concat([x([2, 1]), x([2, 2])], 1), x([1, 3])], 0)],
  ],
  "merge-casts": [
    ["through a wider float", "", (g, x) => g.cast(g.cast(x([3]), "float64"), "float32")],
    ["through a wider integer", "Cast", (g, x) => g.cast(g.cast(x(noise([3], 1, "uint8")), "int64"), "float32")],
    ["rounding", KEPT, (g, x) => g.cast(g.cast(x([3]), "float16"), "float32")],
    ["a lost sign", KEPT, (g, x) => g.cast(g.cast(x(tensorOf("int8", [1], [-3])), "uint16"), "int32")],
  ],
  "fold-batch-norm": [
    ["after Conv", "Conv", (g, x) => batchNorm(g, conv(g, x(IMAGE)))],
    [
      "after ConvTranspose",
      "ConvTranspose",
      (g, x) => batchNorm(g, g.op("ConvTranspose", [x(IMAGE), weight(g, [2, 3, 2, 2])])),
    ],
    [
      "after Gemm",
      "Gemm",
      (g, x) => batchNorm(g, g.op("Gemm", [x([2, 4]), weight(g, [3, 4]), weight(g, [1, 3])], { transB: 1, alpha: 2 })),
    ],
    ["a Conv that is an output", KEPT, (g, x) => [conv(g, x(IMAGE))].flatMap((y) => [y, batchNorm(g, y)])],
  ],
  "fold-scale": [
    ["for each channel", "Conv", (g, x) => g.times(weight(g, [3, 1, 1]), conv(g, x(IMAGE)))],
    ["a divisor", "MatMul", (g, x) => g.over(g.matMul(x([2, 2, 4]), weight(g, [4, 3])), 8)],
    ["into BatchNormalization", "BatchNormalization", (g, x) => g.times(batchNorm(g, x([2, 3, 2])), weight(g, [3, 1]))],
    ["along the width", KEPT, (g, x) => g.times(conv(g, x(IMAGE)), weight(g, [3]))],
    ["a dividend", KEPT, (g, x) => g.over(2, conv(g, x(IMAGE)))],
    ["an infinite scale", KEPT, (g, x) => g.times(conv(g, x(IMAGE)), Infinity)],
  ],
  "fold-bias": [
    ["for each channel", "Conv", (g, x) => g.plus(conv(g, x(IMAGE)), weight(g, [1, 3, 1, 1]))],
    ["subtracted from", "Conv", (g, x) => g.minus(3, conv(g, x(IMAGE)))],
    ["one that adds an axis", KEPT, (g, x) => g.plus(conv(g, x(IMAGE)), weight(g, [1, 1, 3, 1, 1]))],
  ],
  "fuse-gemm": [
    ["a matrix", "Gemm", (g, x) => g.plus(weight(g, [3]), g.matMul(x([2, 4]), weight(g, [4, 3])))],
    ["a batch", KEPT, (g, x) => g.plus(g.matMul(x([2, 2, 4]), weight(g, [4, 3])), weight(g, [3]))],
  ],
  "fold-pad": [
    ["zeros before Conv", "Conv", (g, x) => conv(g, padded(g, x(IMAGE)), { pads: [1, 1, 0, 0] })],
    [
      "listed axes",
      "Conv",
      (g, x) => conv(g, g.op("Pad", [x(IMAGE), g.ints([1, 2]), undefined, g.ints([-1])]), { auto_pad: "VALID" }),
    ],
    ["zeros before AveragePool", "AveragePool", (g, x) => g.op("AveragePool", [padded(g, x(IMAGE))], POOL)],
    [
      "zeros between Relu and MaxPool",
      "Relu MaxPool",
      (g, x) => g.op("MaxPool", [padded(g, g.math("Relu", x(IMAGE)))], POOL),
    ],
    ["zeros before MaxPool", KEPT, (g, x) => g.op("MaxPool", [padded(g, x(IMAGE))], POOL)],
    [
      "a pool that skips its own padding",
      KEPT,
      (g, x) => g.op("AveragePool", [padded(g, x(IMAGE))], { ...POOL, pads: [1, 1, 0, 0] }),
    ],
    ["ones before Conv", KEPT, (g, x) => conv(g, padded(g, x(IMAGE), 1))],
    ["padded channels", KEPT, (g, x) => conv(g, padded(g, x([1, 1, 5, 5]), 0, [0, 1, 0, 0, 0, 0, 0, 0]))],
  ],
  "share-equal-nodes": [
    ["equal constants", "Add Mul", (g, x) => [x([2])].map((a) => g.times(g.plus(a, 2), g.plus(a, 2)))],
    [
      "other attributes",
      KEPT,
      (g, x) => [x([2])].map((a) => g.times(g.op("Elu", [a]), g.op("Elu", [a], { alpha: 2 }))),
    ],
    ["random nodes", KEPT, (g) => g.minus(...[0, 1].map(() => g.op("RandomUniform", [], { shape: [2], seed: 1 })))],
  ],
};

const everyRewrite = () => [...foldingRewrites(), ...tidyingRewrites, ...layerRewrites, shareEqualNodes()];

describe.each(everyRewrite().map(({ name }) => name))("%s", (name) => {
  test.each(cases[name])("%s", async (...[, left, build, opset]) => {
    const given = sample(build, opset);
    await loadKernels(given.graph.nodes);
    const alone = everyRewrite().filter((rewrite) => rewrite.name === name);
    const rewritten = applyRewrites(given.graph, alone);
    if (left === KEPT) return expect(rewritten).toBe(given.graph);
    expect(rewritten).not.toBe(given.graph);
    expect(opsOf(rewritten).join(" ")).toBe(left);
    await expectSameOutputs(given, rewritten);
  });
});
