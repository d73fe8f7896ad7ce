import type { Generators, Sketch } from "@sardonyx/conformance";
import { type DType, type GraphValue, type Tensor, tensorOf } from "@sardonyx/core/kit";
import type { AttributeInputs } from "@sardonyx/core/tooling";

/** The dims of random floats, a dtype followed by dims, exact elements, or an input left out. */
type Operand = readonly number[] | readonly [DType, ...number[]] | Tensor | undefined;
type Example = readonly [op: string, inputs: readonly Operand[], attributes?: AttributeInputs, outputs?: number];

const ints = (...values: number[]): Tensor => tensorOf("int64", [values.length], values);
const int = (value: number): Tensor => tensorOf("int64", [], [value]);
const int32s = (dims: number[], ...values: number[]): Tensor => tensorOf("int32", dims, values);
const floats = (dims: number[], ...values: number[]): Tensor => tensorOf("float32", dims, values);
const texts = (...values: string[]): Tensor => tensorOf("string", [values.length], values);

const _ = undefined;
const IMAGE = [1, 2, 6, 6];
const TOKENS = [2, 3, 8];
const WORDS = texts("a cat", "The", "");
const SCALE = floats([], 0.05);
const ZERO: Operand = ["uint8"];
const BYTES: Operand = ["uint8", 1, 2, 4, 4];
const IDS = int32s([1, 3], 0, 2, 1);

/** A valid use of each operator that a blind guess at operands seldom finds. */
// biome-ignore format: a table
const examples: readonly Example[] = [
  ["AffineGrid", [[1, 2, 3], ints(1, 2, 4, 4)]],
  ["BitCast", [[2, 3]], { to: 6 }],
  ["BitShift", [["uint8", 4], ["uint8", 4]], { direction: "LEFT" }],
  ["CausalConvWithState", [[1, 2, 5], [2, 1, 3], [2], [1, 2, 2]], {}, 2],
  ["CenterCropPad", [[4, 5], ints(3, 7)]],
  ["Col2Im", [[1, 4, 9], ints(4, 4), ints(2, 2)]],
  ["Constant", [], { value: floats([2], 1, 2) }],
  ["ConstantOfShape", [ints(2, 3)], { value: floats([1], 7) }],
  ["Crop", [IMAGE], { border: [1, 1, 1, 1] }],
  ["DeformConv", [[1, 2, 3, 3], [2, 2, 2, 2], [1, 8, 2, 2], [2], [1, 4, 2, 2]]],
  ["MaxRoiPool", [IMAGE, floats([1, 5], 0, 1, 1, 4, 4)], { pooled_shape: [2, 2] }],
  ["MaxUnpool", [[1, 1, 2], tensorOf("int64", [1, 1, 2], [0, 3])], { kernel_shape: [2], strides: [2] }],
  ["MelWeightMatrix", [int(4), int(16), int(8000), floats([], 0), floats([], 4000)]],
  ["NegativeLogLikelihoodLoss", [[2, 3], ints(0, 2), [3]]],
  ["NonMaxSuppression", [[1, 5, 4], [1, 2, 5], ints(3), floats([1], 0.5), floats([1], 0)]],
  ["OneHot", [ints(0, 2), int(3), [2]]],
  ["Range", [int(1), int(9), int(2)]],
  ["RegexFullMatch", [WORDS], { pattern: "[a-z ]+" }],
  ["ReverseSequence", [[3, 2], ints(3, 1)]],
  ["RoiAlign", [IMAGE, floats([1, 4], 1, 1, 4, 4), ints(0)], { output_height: 2, output_width: 2, sampling_ratio: 2 }],
  ["RotaryEmbedding", [[1, 2, 3, 4], [5, 2], [5, 2], tensorOf("int64", [1, 3], [0, 1, 4])]],
  ["LinearAttention", [TOKENS, TOKENS, TOKENS], { q_num_heads: 2, kv_num_heads: 2, update_rule: "linear" }, 2],
  ["Attention", [[1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4], [3, 5], [1, 2, 2, 4], [1, 2, 2, 4]], {}, 4],
  ["SoftmaxCrossEntropyLoss", [[2, 3], ints(0, 2), [3]], {}, 2],
  ["StringNormalizer", [WORDS], { stopwords: ["the"], case_change_action: "LOWER" }],
  ["StringSplit", [WORDS], { maxsplit: 1 }, 2],
  ["TensorScatter", [[2, 4, 3], [2, 1, 3], ints(0, 2)]],
  ["TfIdfVectorizer", [ints(1, 2, 3, 1)], { mode: "TF", min_gram_length: 1, max_gram_length: 2, max_skip_count: 1, ngram_counts: [0, 2], ngram_indexes: [0, 1, 2], pool_int64s: [1, 2, 2, 3] }],
  ["ai.onnx.ml.CategoryMapper", [WORDS], { cats_strings: ["The"], cats_int64s: [4] }],
  ["ai.onnx.ml.FeatureVectorizer", [[2, 3], [2, 1]], { inputdimensions: [3, 1] }],
  ["ai.onnx.ml.LabelEncoder", [WORDS], { keys_strings: ["The"], values_int64s: [4] }],
  ["ai.onnx.ml.TreeEnsemble", [[3, 2]], { n_targets: 1, tree_roots: [0], nodes_featureids: [0, 1], nodes_modes: tensorOf("uint8", [2], [0, 1]), nodes_splits: floats([2], 0, 1), nodes_truenodeids: [1, 0], nodes_trueleafs: [0, 1], nodes_falsenodeids: [1, 2], nodes_falseleafs: [1, 1], leaf_targetids: [0, 0, 0], leaf_weights: floats([3], 1, 2, 3) }],
  ["ai.onnx.ml.ZipMap", [[3, 2]], { classlabels_strings: ["a", "b"] }],
  ["ai.onnx.preview.FlexAttention", [[1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4]]],
  ["ai.onnx.preview.training.Adagrad", [SCALE, int(1), [3], [3], [3]], {}, 2],
  ["ai.onnx.preview.training.Adam", [SCALE, int(1), [3], [3], [3], [3]], {}, 3],
  ["ai.onnx.preview.training.Momentum", [SCALE, int(1), [3], [3], [3]], { alpha: 1, beta: 1, mode: "standard", norm_coefficient: 0 }, 2],
  ["com.microsoft.Attention", [TOKENS, [8, 24], [24], int32s([2], 3, 2)], { num_heads: 2 }],
  ["com.microsoft.BiasAdd", [TOKENS, [8], TOKENS]],
  ["com.microsoft.BiasSplitGelu", [TOKENS, [8]]],
  ["com.microsoft.DynamicQuantizeLSTM", [[2, 1, 3], ["uint8", 1, 3, 8], ["uint8", 1, 2, 8], _, _, _, _, _, [1], ["uint8", 1], [1], ["uint8", 1]], { hidden_size: 2 }],
  ["com.microsoft.DynamicQuantizeMatMul", [TOKENS, ["uint8", 8, 4], SCALE, ZERO, [4]]],
  ["com.microsoft.EmbedLayerNormalization", [IDS, IDS, [3, 4], [3, 4], [3, 4], [4], [4], IDS], {}, 2],
  ["com.microsoft.FusedConv", [IMAGE, [2, 2, 3, 3], [2]], { activation: "Relu" }],
  ["com.microsoft.FusedGemm", [[2, 3], [3, 4], [4]], { activation: "Relu" }],
  ["com.microsoft.GatherBlockQuantized", [["int4", 3, 16], ints(0, 2), [3, 1]], { block_size: 16 }],
  ["com.microsoft.GroupQueryAttention", [TOKENS, [2, 3, 4], [2, 3, 4], _, _, int32s([2], 2, 2), int32s([], 3)], { num_heads: 2, kv_num_heads: 1 }, 3],
  ["com.microsoft.MatMulIntegerToFloat", [["uint8", 2, 8], ["uint8", 8, 4], SCALE, SCALE, ZERO, ZERO, [4]]],
  ["com.microsoft.MatMulNBits", [[2, 16], ["uint8", 3, 1, 8], [3]], { K: 16, N: 3, bits: 4, block_size: 16 }],
  ["com.microsoft.MultiHeadAttention", [TOKENS, TOKENS, TOKENS, [24]], { num_heads: 2 }],
  ["com.microsoft.QAttention", [["uint8", 2, 3, 8], ["uint8", 8, 24], [24], SCALE, SCALE], { num_heads: 2 }],
  ["com.microsoft.QEmbedLayerNormalization", [IDS, _, ["uint8", 3, 4], ["uint8", 3, 4], _, ["uint8", 4], ["uint8", 4], _, SCALE, SCALE, _, SCALE, SCALE, ZERO, ZERO, _, ZERO, ZERO], {}, 2],
  ["com.microsoft.QGemm", [["uint8", 2, 8], SCALE, ZERO, ["uint8", 8, 4], SCALE, ZERO, ["int32", 4], SCALE, ZERO]],
  ["com.microsoft.QLinearAdd", [BYTES, SCALE, ZERO, BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.QLinearAveragePool", [BYTES, SCALE, ZERO, SCALE, ZERO], { kernel_shape: [2, 2] }],
  ["com.microsoft.QLinearConcat", [SCALE, ZERO, BYTES, SCALE, ZERO, BYTES, SCALE, ZERO], { axis: 1 }],
  ["com.microsoft.QLinearGlobalAveragePool", [BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.QLinearLeakyRelu", [BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.QLinearMul", [BYTES, SCALE, ZERO, BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.QLinearSigmoid", [BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.QLinearSoftmax", [BYTES, SCALE, ZERO, SCALE, ZERO], { opset: 13 }],
  ["com.microsoft.QLinearWhere", [["bool", 4], BYTES, SCALE, ZERO, BYTES, SCALE, ZERO, SCALE, ZERO]],
  ["com.microsoft.RotaryEmbedding", [[1, 2, 3, 4], tensorOf("int64", [1, 3], [0, 1, 4]), [5, 2], [5, 2]]],
  ["com.microsoft.SkipLayerNormalization", [TOKENS, TOKENS, [8], [8], [8]]],
  ["com.microsoft.SkipSimplifiedLayerNormalization", [TOKENS, TOKENS, [8]]],
  ["com.microsoft.Tokenizer", [WORDS], { mark: 0, mincharnum: 1, pad_value: "#", separators: [" "] }],
];

function operandOf(s: Sketch, operand: Operand): GraphValue | undefined {
  if (operand === undefined) return undefined;
  if ("data" in operand) return s.random.chance() ? s.constant(operand) : s.fed(() => operand);
  const [first, ...rest] = operand;
  const [dtype, dims] = typeof first === "string" ? [first, rest] : ["float32" as const, operand];
  const interval = dtype === "int4" ? ([-8, 7] as const) : undefined;
  return s.random.chance() ? s.weight(dtype, dims as number[], interval) : s.input(dtype, dims as number[], interval);
}

export const exampleGenerators: Generators = Object.fromEntries(
  examples.map(([op, operands, attributes, outputs]) => [
    op,
    (s: Sketch) => {
      s.opset = 27;
      const inputs = operands.map((operand) => operandOf(s, operand));
      return s.node(op, inputs, attributes, outputs).outputs;
    },
  ]),
);
