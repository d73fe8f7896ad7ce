import { describe, expect, test } from "vitest";
import { allOperators, signatureAt, traitsOf } from "../../src/ops/index.ts";
import { isRevised, loadLowerings, lowerGraph, unifyOpsets } from "../../src/passes/index.ts";
import { mayBeRevised } from "../../src/passes/revisions.ts";
import { asValues, tensorOf } from "../../src/tensor/index.ts";
import { vector } from "../support/operator-tables.ts";
import { errorOf, floats, int64s, runOp } from "../support/operators.ts";
import { expectSameOutputs, runGraph, sample } from "../support/passes.ts";

await loadLowerings();

const typed = (dtype, ...values) => asValues(tensorOf(dtype, [values.length], values));
const heads = (...values) => floats([1, 1, values.length, 1], values);
const line = (...values) => floats([1, 1, values.length], values);
const tokens = (width, ...values) => floats([1, values.length / width, width], values);
const mean = { reduction: "mean" };
const overhanging = { kernel_shape: [2], strides: [2], ceil_mode: 1, count_include_pad: 1 };
const LARGE = 2n ** 63n - 1n;
const _ = undefined;

/** A title, an operator, its inputs, its attributes and its outputs. */
// biome-ignore format: a table
const cases = [
  ["keeps a tiny input", "Expm1", [vector(1e-8, -0, -Infinity, Infinity)], {}, vector(1e-8, -0, -1, Infinity)],
  ["keeps a tiny input", "Log1p", [vector(1e-8, -0, -1, -2, Infinity)], {}, vector(1e-8, -0, -Infinity, NaN, Infinity)],
  ["does not overflow", "LogCumSumExp", [vector(-Infinity, -Infinity, 1000, 1000, Infinity, Infinity, NaN, 0)], {}, vector(-Infinity, -Infinity, 1000, 1000 + Math.LN2, Infinity, Infinity, NaN, NaN)],
  ["scales its gate", "SwiGLU", [vector(2), vector(3)], { alpha: 0 }, vector(3)],
  ["gates the second input", "GeGLU", [vector(1), vector(2)], {}, vector(1.6826895)],
  ["has a large alpha", "Celu", [vector(-2)], { alpha: 1e30 }, vector(-2)],
  ["picks a matrix for each selection", "GroupedMatMul", [floats([1, 2], [1, 2]), floats([2, 1, 2], [1, 0, 0, 1]), int64s([1, 0], [1, 2]), floats([2, 1], [10, 20])], { transB: 1 }, floats([1, 2, 1], [22, 11])],
  ["takes a vector", "Gemm", [vector(1, 2), floats([2, 1], [3, 4])], { transA: 1 }, vector(11)],
  ["swaps the last two axes", "Gemm", [floats([2, 2, 1], [1, 2, 3, 4]), floats([2, 1], [1, 10])], { transA: 1 }, floats([2, 1, 1], [21, 43])],
  ["extends the sign", "BitShift", [typed("int8", -8, -8, -8, 8), typed("int8", 1, 8, -1, -1)], { direction: "RIGHT" }, typed("int8", -4, -1, -1, 0)],
  ["passes the sign bit", "BitShift", [typed("int64", 3, 1, 1), typed("int64", 63, 64, -1)], { direction: "LEFT" }, typed("int64", -LARGE - 1n, 0, 0)],
  ["has the divisor's sign", "Mod", [vector(-1, 4, -0, -1, 1), vector(3, -2, 2, Infinity, 0)], {}, vector(2, -0, 0, Infinity, NaN)],
  ["counts the data once", "ScatterElements", [vector(1, 5), int64s([0, -2]), vector(2, 6)], mean, vector(3, 5)],
  ["does not overflow", "ScatterElements", [vector(3e38), int64s([0]), vector(3e38)], mean, vector(3e38)],
  ["rounds integers down", "ScatterND", [int64s([-2, LARGE]), tensorOf("int32", [2, 1], [0, 1]), int64s([-1, LARGE - 1n])], mean, int64s([-2, LARGE - 1n])],
  ["takes int32", "GatherND", [vector(1, 2), tensorOf("int32", [1, 1], [-1])], {}, vector(2)],
  ["keeps channels together", "SpaceToDepth", [floats([1, 2, 2, 2], [0, 1, 2, 3, 4, 5, 6, 7])], { blocksize: 2, mode: "CRD" }, floats([1, 8, 1, 1], [0, 1, 2, 3, 4, 5, 6, 7])],
  ["takes its coefficients", "HammingWindow", [int64s([2], [])], { alpha: 0.75, beta: 0.25 }, vector(0.5, 1)],
  ["adds epsilon to the deviation", "MeanVarianceNormalization", [vector(1, 3)], { axes: [], epsilon: 1 }, vector(-0.5, 0.5)],
  ["counts the overhang", "AveragePool", [line(2, 4, 6)], overhanging, line(3, 3)],
  ["counts indices in the stated shape", "MaxUnpool", [floats([1, 1, 1, 1], [5]), int64s([3], [1, 1, 1, 1]), int64s([1, 1, 2, 3])], { kernel_shape: [2, 2] }, floats([1, 1, 2, 3], [0, 0, 0, 5, 0, 0])],
  ["sees both sides", "Attention", [heads(0, 0, 0), heads(0, 0, 0), heads(1, 3, 8)], { left_window_size: 0, right_window_size: 1 }, heads(2, 5.5, 8)],
  ["moves its window past the cache", "Attention", [heads(0), heads(0), heads(8), _, heads(0, 0), heads(100, 2)], { left_window_size: 1 }, heads(5)],
  ["gives zeros for an empty window", "Attention", [heads(0, 0), heads(0), heads(4)], { left_window_size: 0 }, heads(4, 0)],
  ["carries a dilated history", "CausalConvWithState", [line(3), line(1, 10), _, line(1, 2)], { dilation: 2 }, [line(31), line(2, 3)]],
  ["shares a key among value heads", "LinearAttention", [tokens(1, 1, 2), tokens(1, 1, 1), tokens(2, 1, 2, 3, 4)], { q_num_heads: 1, kv_num_heads: 1, v_num_heads: 2, update_rule: "linear" },
    [tokens(2, 1, 2, 8, 12), floats([1, 2, 1, 1], [4, 6]), floats([1, 2, 2, 1, 1], [1, 2, 4, 6])]],
  ["keeps its state over no tokens", "LinearAttention", [tokens(1), tokens(1), tokens(2), floats([1, 1, 1, 2], [3, 4])], { q_num_heads: 1, kv_num_heads: 1, update_rule: "linear" }, [tokens(2), floats([1, 1, 1, 2], [3, 4])]],
  ["gives 0 out of range", "Cast", [vector(7.6, 8, -8.6, -9)], { to: 22 }, typed("int4", 7, 0, -8, 0)],
  ["saturates float6e2m3", "Cast", [vector(0.0625, 0.1875, 100)], { to: 27 }, tensorOf("float6e2m3", [3], [0, 0.25, 7.5])],
  ["saturates float6e3m2", "Cast", [vector(0.0625, 9, -Infinity)], { to: 28 }, tensorOf("float6e3m2", [3], [0.0625, 8, -28])],
];

/** The tensor, with each element that is within rounding of the expected one replaced by it. */
function snapped({ dtype, dims, data }, expected) {
  const isNear = (value, wanted) => typeof value === "number" && Math.abs(value / wanted - 1) < 1e-6;
  return { dtype, dims, data: data.map((value, i) => (isNear(value, expected.data[i]) ? expected.data[i] : value)) };
}

describe.each(cases.map(([title, op, ...rest]) => [`${op} ${title}`, op, ...rest]))(
  "%s",
  (_title, op, inputs, attributes, outputs) => {
    const expected = [outputs].flat();
    const build = (declare = (tensor) => tensor.dims) =>
      sample(
        (g, input) =>
          g.node(
            op,
            inputs.map((tensor) => tensor && input(tensor, declare(tensor))),
            attributes,
            expected.length,
          ).outputs,
        29,
      );
    const check = async (graph, feeds) =>
      expect((await runGraph(graph, feeds)).map((tensor, i) => snapped(tensor, expected[i]))).toEqual(expected);

    test("by its kernel", () => check(build().graph, build().feeds));

    test("once lowered, even for a backend that keeps the older operator", async () => {
      const { graph, feeds } = build();
      const lowered = lowerGraph(graph, { keep: (node) => node.is("Gemm") });
      expect(
        lowered
          .allNodes()
          .filter((node) => isRevised(node) || !traitsOf(node).isCanonical)
          .map((node) => node.op),
      ).toEqual([]);
      await check(lowered, feeds);
    });

    test("once lowered with open dims", async () => {
      const { graph, feeds } = build(({ dims }) => dims.map(() => null));
      await check(lowerGraph(graph), feeds);
    });
  },
);

test.each([
  [
    "AveragePool",
    (g, input) => g.op("AveragePool", [input([1, 1, 5])], { ...overhanging, kernel_shape: [3], pads: [0, 1] }),
  ],
  [
    "AveragePool past its padding",
    (g, input) =>
      g.op("AveragePool", [input([1, 1, 6])], { ...overhanging, kernel_shape: [4], strides: [3], pads: [1, 1] }),
  ],
  ["HammingWindow", (g, input) => g.op("HammingWindow", [input(int64s([5], []))])],
])("an older %s means the same among newer nodes", async (_title, older) => {
  const given = sample((g, input) => {
    const y = older(g, input);
    g.opset = 29;
    return g.op("Neg", [y]);
  });
  const unified = unifyOpsets(given.graph);
  expect(new Set(unified.nodes.map(({ opset }) => opset))).toEqual(new Set([29]));
  await expectSameOutputs(given, unified);
});

test.each([
  ["BitShift", [typed("int8", 1), typed("int8", 1)], { direction: "LEFT" }, "opset 28"],
  ["ScatterElements", [vector(1), int64s([0]), vector(1)], mean, "opset 29"],
  ["Gemm", [vector(1), floats([1, 1], [1])], {}, "expected 2"],
  ["SwiGLU", [vector(1, 2), vector(1)], {}, "expected 2", 28],
])("%s is refused where its opset does not allow it", async (...[op, inputs, attributes, text, opset = 27]) => {
  expect((await errorOf(() => runOp(op, inputs, attributes, { opset }))).message).toContain(text);
});

test("every operator whose form changed after opset 24 is listed among the revisions", () => {
  const changed = allOperators().filter((operator) => {
    const older = signatureAt(operator, 24) ?? operator.signatures[0];
    return operator.domain === "" && older !== operator.signatures.at(-1);
  });
  const unlisted = changed.filter(
    ({ name, signatures }) => !mayBeRevised({ op: name, opset: signatures.at(-1).since }),
  );
  // Its stash_type names the precision in which every backend counts anyway.
  expect(unlisted.map(({ name }) => name)).toEqual(["Range"]);
});
