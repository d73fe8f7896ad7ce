import type { OperatorFamily } from "../definition.ts";
import { likeFirstInput } from "../dims.ts";
import { convolves, multiplies, recurs } from "../multiply-adds.ts";
import { dequantizeRule, quantizeRule } from "../quantization/rules.ts";
import { decidedBy, hidingProducts, loweredIn, superlinear } from "../traits.ts";
import { attentionRule, groupQueryAttentionRule, multiHeadAttentionRule, rotaryEmbeddingRule } from "./attention.ts";
import { cDistRule, murmurHashRule } from "./features.ts";
import {
  biasedRule,
  biasSplitGeluRule,
  embedLayerNormRule,
  fusedConvRule,
  fusedGemmRule,
  fusedMatMulRule,
  skipLayerNormRule,
} from "./fused.ts";
import {
  dynamicProductRule,
  floatProductRule,
  gatherBlockQuantizedRule,
  matMulNBitsRule,
  qGemmRule,
  qLinearConcatRule,
  qLinearPoolRule,
  qLinearRule,
  qLinearSoftmaxRule,
  quantizedLstmRule,
} from "./quantized.ts";

/** What onnxruntime's quantizer, graph optimiser and transformer exports emit, and scikit-learn's exports. */
export const microsoft: OperatorFamily = {
  domain: "com.microsoft",
  traits: loweredIn("microsoft"),
  operators: {
    Attention: [attentionRule, hidingProducts],
    BiasAdd: biasedRule,
    BiasGelu: biasedRule,
    BiasSplitGelu: biasSplitGeluRule,
    CDist: cDistRule,
    DequantizeLinear: dequantizeRule,
    DynamicQuantizeLSTM: [quantizedLstmRule, recurs()],
    DynamicQuantizeMatMul: [dynamicProductRule, multiplies()],
    EmbedLayerNormalization: embedLayerNormRule,
    FastGelu: biasedRule,
    FusedConv: [fusedConvRule, convolves(), loweredIn("microsoft", "activations")],
    FusedGemm: [fusedGemmRule, multiplies(), loweredIn("microsoft", "activations")],
    FusedMatMul: [fusedMatMulRule, multiplies()],
    GatherBlockQuantized: gatherBlockQuantizedRule,
    Gelu: likeFirstInput,
    GroupQueryAttention: [groupQueryAttentionRule, decidedBy(6), hidingProducts],
    MatMulIntegerToFloat: [floatProductRule, multiplies()],
    MatMulNBits: [matMulNBitsRule, multiplies()],
    MultiHeadAttention: [multiHeadAttentionRule, hidingProducts],
    MurmurHash3: murmurHashRule,
    QAttention: [attentionRule, hidingProducts],
    QEmbedLayerNormalization: embedLayerNormRule,
    QGemm: [qGemmRule, multiplies(3)],
    QLinearAdd: qLinearRule(0, 3),
    QLinearAveragePool: [qLinearPoolRule, superlinear, loweredIn("microsoft", "revised")],
    QLinearConcat: qLinearConcatRule,
    QLinearGlobalAveragePool: [qLinearPoolRule, superlinear],
    QLinearLeakyRelu: qLinearRule(0),
    QLinearMul: qLinearRule(0, 3),
    QLinearSigmoid: qLinearRule(0),
    QLinearSoftmax: qLinearSoftmaxRule,
    QLinearWhere: qLinearRule(0, 1, 4),
    QuantizeLinear: quantizeRule,
    QuickGelu: likeFirstInput,
    RotaryEmbedding: rotaryEmbeddingRule,
    SkipLayerNormalization: skipLayerNormRule,
    SkipSimplifiedLayerNormalization: skipLayerNormRule,
  },
  kernels: () => import("./kernels.ts"),
};
