import { describe, expect, test } from "vitest";
import { inputValue } from "../../src/graph/index.ts";
import { traitsOf, transformGraph } from "../../src/ops/index.ts";
import { loadLowerings, lowerGraph, lowerNode, lowerNodes } from "../../src/passes/index.ts";
import { tensorOf, tensorType } from "../../src/tensor/index.ts";
import { floats, int64s } from "../support/operators.ts";
import { expectSameOutputs, noise, opsOf, sample } from "../support/passes.ts";

const fixed = (tensor) => ({ fixed: tensor });
const ints = (...values) => fixed(int64s(values));
const int = (value) => fixed(int64s([value], []));
const int32s = (dims, values) => tensorOf("int32", dims, values);
const bytes = (dims, seed = 1) => noise(dims, seed, "uint8");
/** A scale and a zero point. */
const steps = (scale, zero) => [fixed(floats([], [scale])), fixed(tensorOf("uint8", [], [zero]))];
const quantized = (dims, seed) => [bytes(dims, seed), ...steps(0.0371, 41)];
const EXTREMES = floats([9], [-1e4, -90, -20, -0.5, 0, 0.5, 20, 90, 1e4]);
const IMAGE = [2, 4, 4, 6];
const _ = undefined;

/** An operator, its inputs, its attributes and its number of outputs. An input is a tensor, its dims, or a constant. */
const standard = [
  ..."LeakyRelu Elu Selu Celu ThresholdedRelu HardSigmoid HardSwish Swish Softsign Softplus Mish Gelu Shrink LogSoftmax Hardmax ReduceLogSumExp"
    .split(" ")
    .map((op) => [op, [EXTREMES]]),
  ..."ReduceL1 ReduceL2 ReduceSumSquare ReduceLogSumExp"
    .split(" ")
    .map((op) => [op, [IMAGE, ints(1, -1)], { keepdims: 0 }]),
  ..."GlobalAveragePool GlobalMaxPool GlobalLpPool Flatten Size LpNormalization MeanVarianceNormalization Trilu DynamicQuantizeLinear"
    .split(" ")
    .map((op) => [op, [IMAGE], {}, op.startsWith("Dynamic") ? 3 : 1]),
  ..."Sum Mean Min Max".split(" ").map((op) => [op, [[2, 3], [3], [2, 1]]]),
  ["Gelu", [EXTREMES], { approximate: "tanh" }],
  ["PRelu", [IMAGE, [4, 1, 1]]],
  ["IsInf", [floats([4], [Infinity, -Infinity, NaN, 1])], { detect_positive: 0 }],
  ["ReduceLogSum", [floats([2, 2], [1, 2, 3, 4])]],
  ["ReduceLogSumExp", [floats([2, 2], [-Infinity, -Infinity, Infinity, 1]), ints(1)]],
  ["CastLike", [[4], int32s([1], [0])]],
  ["Gemm", [[3, 2], [4, 3], [4]], { transA: 1, transB: 1, alpha: 0.5, beta: 2 }],
  ["BatchNormalization", [IMAGE, [4], [4], [4], floats([4], [1, 2, 3, 4])]],
  ["BatchNormalization", [IMAGE, [4], [4], [4], [4]], { training_mode: 1 }, 3],
  ["InstanceNormalization", [IMAGE, [4], [4]]],
  ["GroupNormalization", [IMAGE, [4], [4]], { num_groups: 2 }],
  ["LayerNormalization", [IMAGE, [4, 6], [6]], { axis: 2 }, 3],
  ["LayerNormalization", [floats([1, 4], [10000, 10001, 10002, 10005]), [4]]],
  ["RMSNormalization", [IMAGE, [6]]],
  ["Squeeze", [[2, 1, 3], ints(-2)]],
  ["Unsqueeze", [[2, 3], ints(-1, 0)]],
  ["Split", [[7, 2]], { num_outputs: 3 }, 3],
  ["Tile", [[2, 3, 2], ints(2, 1, 3)]],
  ["DepthToSpace", [[2, 8, 2, 3]], { blocksize: 2, mode: "CRD" }],
  ["DepthToSpace", [[2, 8, 2, 3]], { blocksize: 2 }],
  ["SpaceToDepth", [IMAGE], { blocksize: 2 }],
  ["Dropout", [[2, 3]], {}, 2],
  [
    "Attention",
    [
      [2, 3, 8],
      [2, 3, 4],
      [2, 3, 6],
      [3, 4],
      [2, 2, 2, 2],
      [2, 2, 2, 3],
    ],
    { q_num_heads: 4, kv_num_heads: 2, is_causal: 1, softcap: 2 },
    4,
  ],
  ["Attention", [[2, 1, 2, 4], [2, 1, 5, 4], [2, 1, 5, 4], floats([], [0.5])]],
  ["Attention", [[2, 1, 2, 4], [2, 1, 5, 4], [2, 1, 5, 4], _, _, _, int64s([4, 1])], { is_causal: 1 }],
  [
    "RotaryEmbedding",
    [
      [2, 3, 12],
      [2, 3, 2],
      [2, 3, 2],
    ],
    { num_heads: 2, rotary_embedding_dim: 4, interleaved: 1 },
  ],
  [
    "LinearAttention",
    [[2, 3, 8], [2, 3, 4], [2, 3, 6], _, [2, 3, 4], [2, 3, 2]],
    { q_num_heads: 4, kv_num_heads: 2 },
    2,
  ],
  ["CausalConvWithState", [[2, 3, 2], [3, 1, 4], [3]], { activation: "silu" }, 2],
  ["TensorScatter", [[2, 4, 3], [2, 2, 3], int64s([1, 3])], { mode: "circular" }],
  [
    "Einsum",
    [
      [2, 3, 3, 4],
      [2, 4, 5],
      [5, 2],
    ],
    { equation: "...iij,...jk,kl->l...i" },
  ],
  ["Einsum", [[2, 3], [4]], { equation: "cb,a" }],
  ["SoftmaxCrossEntropyLoss", [[3, 4], int64s([1, -7, 3]), [4]], { ignore_index: -7 }, 2],
  ["NegativeLogLikelihoodLoss", [[2, 3, 2], int64s([0, 1, 2, 1], [2, 2])], { reduction: "none" }],
  ["OneHot", [int64s([-1, 0, 5, 2], [2, 2]), int(3), [2]], { axis: 1 }],
  ["EyeLike", [[3, 4]], { k: -1 }],
  ["ReverseSequence", [[4, 2, 3], int64s([3, 1])]],
  ["CenterCropPad", [[2, 7, 2], ints(4, 5)], { axes: [1, -1] }],
  ["CumProd", [[2, 5], int(1)], { exclusive: 1, reverse: 1 }],
  ["Det", [[2, 4, 4]]],
  ["Det", [floats([2, 2, 2], [0, 1, 1, 0, 0, 1, 0, 2])]],
  ["LRN", [IMAGE], { size: 4, alpha: 0.5 }],
  ["LpPool", [IMAGE], { kernel_shape: [3, 2], strides: [2, 2], pads: [0, 1, 0, 0], ceil_mode: 1, p: 3 }],
  ["MaxUnpool", [[1, 1, 2], int64s([1, 2], [1, 1, 2])], { kernel_shape: [2], strides: [2] }],
  ["Col2Im", [[2, 8, 9], ints(3, 4), ints(2, 2)], { pads: [1, 0, 0, 1], dilations: [1, 2] }],
  ["BlackmanWindow", [int(7)], { periodic: 0 }],
  ["DFT", [[2, 6, 3, 2], int(8), int(1)], { inverse: 1 }],
  ["DFT", [[2, 4, 2]], { inverse: 1, onesided: 1 }],
  ["STFT", [[2, 12, 1], int(3), [5]]],
  ...["nearest", "linear", "cubic"].flatMap((mode) =>
    ["zeros", "border", "reflection"].map((padding_mode, i) => [
      "GridSample",
      [IMAGE, [2, 3, 2, 2]],
      { mode, padding_mode, align_corners: i % 2 },
    ]),
  ),
  ["AffineGrid", [[2, 2, 3], ints(2, 1, 3, 4)]],
  [
    "RoiAlign",
    [IMAGE, floats([2, 4], [0, 1, 4, 3, -3, 2, 9, 6]), int64s([1, 0])],
    { output_height: 2, output_width: 3, sampling_ratio: 2 },
  ],
  ["DeformConv", [IMAGE, [2, 2, 2, 2], [2, 16, 3, 5], [2], [2, 8, 3, 5]], { group: 2, offset_group: 2 }],
  ["QLinearMatMul", [...quantized([2, 3], 1), ...quantized([3, 4], 2), ...steps(0.051, 128)]],
  [
    "QLinearConv",
    [...quantized(IMAGE, 1), ...quantized([2, 4, 2, 2], 2), ...steps(0.11, 128), int32s([2], [500, -700])],
  ],
];

const PAST = [2, 2, 3, 4];
const GROUPS = { num_heads: 4, kv_num_heads: 2 };
const microsoft = [
  ..."Gelu FastGelu QuickGelu".split(" ").map((op) => [op, [[2, 3]]]),
  ["BiasGelu", [[2, 3], [3]]],
  ["BiasAdd", [[2, 2, 4], [4], [2, 2, 4]]],
  ["BiasSplitGelu", [[2, 2, 4], [4]]],
  ["FusedConv", [IMAGE, [2, 4, 2, 2], [2], [2, 2, 3, 5]], { activation: "HardSigmoid", activation_params: [0.1, 0.3] }],
  [
    "FusedGemm",
    [
      [2, 3],
      [4, 3],
    ],
    { transB: 1, activation: "LeakyRelu", activation_alpha: 0.3 },
  ],
  [
    "FusedMatMul",
    [
      [2, 3, 4],
      [2, 5, 3],
    ],
    { transA: 1, transB: 1, alpha: 2 },
  ],
  ["SkipLayerNormalization", [[2, 3, 4], [2, 3, 4], [4], [4], [4]], {}, 4],
  ["SkipSimplifiedLayerNormalization", [[2, 3, 4], [2, 3, 4], [4]], {}, 4],
  [
    "EmbedLayerNormalization",
    [int32s([1, 3], [4, 0, 2]), int32s([1, 3], [0, 1, 1]), [5, 4], [6, 4], [2, 4], [4], [4], int32s([1, 3], [1, 1, 0])],
    {},
    3,
  ],
  [
    "Attention",
    [[2, 3, 8], [8, 24], [24], int32s([4], [6, 4, 0, 1]), [2, ...PAST]],
    { num_heads: 2, unidirectional: 1 },
    2,
  ],
  ["QAttention", [bytes([2, 3, 4]), bytes([4, 12], 2), [12], steps(0.01)[0], steps(0.02)[0]], { num_heads: 2 }],
  [
    "MultiHeadAttention",
    [[2, 2, 8], [2, 1, 8], [2, 1, 8], [24], int32s([2, 4], [1, 1, 0, 1, 0, 1, 1, 1]), [1, 2, 2, 4], PAST, PAST],
    { num_heads: 2 },
    3,
  ],
  ["MultiHeadAttention", [[2, 3, 2, 3, 4]], { num_heads: 2, unidirectional: 1 }],
  ["RotaryEmbedding", [[2, 3, 8], int64s([2]), [6, 2], [6, 2]]],
  [
    "GroupQueryAttention",
    [[2, 1, 16], [2, 1, 8], [2, 1, 8], PAST, PAST, int32s([2], [3, 1]), int32s([], [4]), [6, 2], [6, 2]],
    { ...GROUPS, do_rotary: 1, local_window_size: 3 },
    3,
  ],
  [
    "GroupQueryAttention",
    [[2, 2, 32], _, _, PAST, PAST, int32s([2], [1, 0]), fixed(int32s([], [2])), _, _, _, _, [4]],
    { ...GROUPS, softcap: 2 },
    3,
  ],
  [
    "MatMulNBits",
    [[2, 24], fixed(bytes([3, 2, 8])), [6], fixed(bytes([3], 2)), _, [3]],
    { K: 24, N: 3, block_size: 16 },
  ],
  ["MatMulNBits", [[2, 32], fixed(bytes([3, 2, 8])), [6], [6]], { K: 32, N: 3, block_size: 16 }],
  ["MatMulNBits", [[2, 32], fixed(bytes([3, 2, 4])), [6]], { K: 32, N: 3, block_size: 16, bits: 2 }],
  ["GatherBlockQuantized", [bytes([4, 16]), int64s([3, -4, 9]), [4, 2], bytes([4, 1], 2)], { block_size: 16 }],
  ["QLinearAdd", [...quantized([2, 3], 1), ...quantized([3], 2), ...steps(0.051, 100)]],
  ["QLinearSoftmax", [...quantized([2, 3, 2], 1), ...steps(1 / 256, 0)], { axis: 1, opset: 11 }],
  ["QLinearAveragePool", [...quantized(IMAGE, 1), ...steps(0.0213, 99)], { kernel_shape: [2, 2], channels_last: 1 }],
  ["QLinearGlobalAveragePool", [...quantized(IMAGE, 1), ...steps(0.0213, 99)]],
  ["QLinearConcat", [...steps(0.051, 100), ...quantized([2, 3], 1), ...quantized([2, 1], 2)], { axis: 1 }],
  ["QLinearWhere", [tensorOf("bool", [2], [1, 0]), ...quantized([2], 1), ...quantized([2], 2), ...steps(0.051, 100)]],
  ["QGemm", [...quantized([2, 3], 1), ...quantized([4, 3], 2), int32s([4], [1, 90, -300, 4])], { transB: 1, alpha: 2 }],
  ["MatMulIntegerToFloat", [bytes([2, 3]), bytes([3, 4], 2), [1], [4], _, _, [4]]],
  ["DynamicQuantizeMatMul", [[2, 3], ...quantized([3, 4], 2)]],
  [
    "DynamicQuantizeLSTM",
    [
      [2, 1, 3],
      bytes([1, 3, 8]),
      bytes([1, 2, 8], 2),
      _,
      _,
      _,
      _,
      _,
      floats([1], [0.01]),
      bytes([1]),
      floats([1], [0.02]),
      bytes([1]),
    ],
    { hidden_size: 2 },
    3,
  ],
];

const TREE = {
  nodes_treeids: [0, 0, 0, 0, 0, 1],
  nodes_nodeids: [0, 1, 2, 3, 4, 0],
  nodes_modes: ["BRANCH_LEQ", "LEAF", "BRANCH_GT", "LEAF", "LEAF", "LEAF"],
  nodes_featureids: [1, 0, 0, 0, 0, 0],
  nodes_values: [0.5, 0, 1, 0, 0, 0],
  nodes_truenodeids: [1, 0, 3, 0, 0, 0],
  nodes_falsenodeids: [2, 0, 4, 0, 0, 0],
  nodes_missing_value_tracks_true: [0, 0, 1, 0, 0, 0],
};
const leaves = (kind) => ({
  [`${kind}_treeids`]: [0, 0, 0, 1],
  [`${kind}_nodeids`]: [1, 3, 4, 0],
  [`${kind}_ids`]: [0, 1, 2, 1],
  [`${kind}_weights`]: [1.5, 2, 3, 0.25],
});
const ROWS = floats([5, 2], [0, 0.5, 1, 1, 2, 1, NaN, NaN, 0, NaN]);
const ml = [
  ["Scaler", [[2, 3]], { offset: [1, 2, 3], scale: [0.5] }],
  ["Normalizer", [floats([2, 2], [0, 0, 3, -4])], { norm: "L2" }],
  ["Imputer", [ROWS], { replaced_value_float: NaN, imputed_value_floats: [7, 8] }],
  ["Binarizer", [int64s([-1, 0, 1])], { threshold: -0.5 }],
  ["ArrayFeatureExtractor", [[2, 3], int64s([2, 0])]],
  [
    "FeatureVectorizer",
    [
      [2, 3],
      [2, 1],
    ],
    { inputdimensions: [2, 2] },
  ],
  ["OneHotEncoder", [int64s([4, 5, 1])], { cats_int64s: [1, 4] }],
  [
    "LinearRegressor",
    [[3, 2]],
    { coefficients: [1, 0, 0, 2], intercepts: [0.5, 0], targets: 2, post_transform: "SOFTMAX_ZERO" },
  ],
  [
    "LinearClassifier",
    [[3, 2]],
    { coefficients: [1, -2], intercepts: [0.5], classlabels_ints: [7, 9], post_transform: "LOGISTIC" },
  ],
  [
    "TreeEnsembleRegressor",
    [ROWS],
    { ...TREE, ...leaves("target"), n_targets: 3, aggregate_function: "AVERAGE", base_values: [1, 2, 3] },
  ],
  [
    "TreeEnsembleClassifier",
    [ROWS],
    { ...TREE, ...leaves("class"), classlabels_int64s: [5, 6, 7], post_transform: "SOFTMAX" },
    2,
  ],
];

const OPTIMISED = [floats([], [0.1]), int64s([3], []), [3], [3], floats([3], [1, 2, 3])];
const training = [
  ["Adagrad", OPTIMISED, { decay_factor: 0.1, norm_coefficient: 0.01 }, 2],
  ["Momentum", OPTIMISED, { alpha: 0.9, beta: 0.5, mode: "nesterov", norm_coefficient: 0.01 }, 2],
  ["Adam", [...OPTIMISED, floats([3], [1, 2, 3])], {}, 3],
];

function oneNode(op, inputs, attributes = {}, outputs = /Classifier/.test(op) ? 2 : 1) {
  return sample((g, input) => {
    const values = inputs.map((given) => given && (given.fixed ? g.constant(given.fixed) : input(given)));
    const domain = op.startsWith("ai.onnx.ml.") && "ai.onnx.ml";
    const { opset, ...made } = g.node(op, values, attributes, outputs);
    return (domain ? g.add({ ...made, opset: 3 }) : made).outputs;
  }, 27);
}

const isCanonical = (node) => traitsOf(node).isCanonical && node.opset >= 21;

test("a rare operator stays until its decomposition is loaded", async () => {
  const { graph } = oneNode("Einsum", [[2, 3]], { equation: "ij->ji" });
  expect(opsOf(lowerGraph(graph))).toEqual(["Einsum"]);
  await loadLowerings(graph.nodes);
  expect(opsOf(lowerGraph(graph))).toEqual(["Transpose"]);
});

describe.each([
  ["", standard],
  ["com.microsoft.", microsoft],
  ["ai.onnx.ml.", ml],
  ["ai.onnx.preview.training.", training],
])("decompositions %s", (prefix, cases) => {
  test.each(cases)("%s (%#) is canonical and gives the same", async (op, ...rest) => {
    const given = oneNode(prefix + op, ...rest);
    await loadLowerings(given.graph.nodes);
    const lowered = lowerGraph(given.graph);
    expect(lowered.nodes.filter((node) => !isCanonical(node)).map((node) => node.op)).toEqual([]);
    await expectSameOutputs(given, lowered, 1e-4);

    const [first] = given.graph.inputs;
    if (!first?.dims.length) return;
    const open = inputValue(first.name, tensorType(first.dtype, first.dims.with(0, null)));
    const withOpenBatch = transformGraph(given.graph, { bindings: new Map([[first, open]]) });
    await expectSameOutputs(given, lowerGraph(withOpenBatch), 1e-4);
  });
});

test("Softplus keeps the digits of a tiny result", async () => {
  const given = sample((g, input) => g.math("Log", g.math("Softplus", input(floats([3], [-60, -20, -12])))));
  await expectSameOutputs(given, lowerGraph(given.graph));
});

test("a backend keeps the operators that it has, and may lower only some", () => {
  const { graph } = sample((g, input) => g.math("Softsign", g.math("LeakyRelu", input([3]))));
  const left = ["LeakyRelu", "Abs", "Add", "Div"];
  expect(opsOf(lowerGraph(graph, { keep: (node) => node.is("LeakyRelu") }))).toEqual(left);
  expect(opsOf(lowerNodes(graph, (node) => node.is("Softsign")))).toEqual(left);
  expect(lowerNode(graph.nodes[1]).map(({ op }) => op)).toEqual(left.slice(1));
});

test("a node that is too little known for its decomposition stays", () => {
  const { graph } = sample((g, input) => g.op("Squeeze", [input([1, 2], ["n", 2])]));
  expect(opsOf(lowerGraph(graph))).toEqual(["Squeeze"]);
});
