import type { OperatorFamily } from "../definition.ts";
import { likeFirstInput } from "../dims.ts";
import { dequantizeRule, quantizeRule } from "../quantization/rules.ts";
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
  rules: {
    Attention: attentionRule,
    BiasAdd: biasedRule,
    BiasGelu: biasedRule,
    BiasSplitGelu: biasSplitGeluRule,
    CDist: cDistRule,
    DequantizeLinear: dequantizeRule,
    DynamicQuantizeLSTM: quantizedLstmRule,
    DynamicQuantizeMatMul: dynamicProductRule,
    EmbedLayerNormalization: embedLayerNormRule,
    FastGelu: biasedRule,
    FusedConv: fusedConvRule,
    FusedGemm: fusedGemmRule,
    FusedMatMul: fusedMatMulRule,
    GatherBlockQuantized: gatherBlockQuantizedRule,
    Gelu: likeFirstInput,
    GroupQueryAttention: groupQueryAttentionRule,
    MatMulIntegerToFloat: floatProductRule,
    MatMulNBits: matMulNBitsRule,
    MultiHeadAttention: multiHeadAttentionRule,
    MurmurHash3: murmurHashRule,
    QAttention: attentionRule,
    QEmbedLayerNormalization: embedLayerNormRule,
    QGemm: qGemmRule,
    QLinearAdd: qLinearRule(0, 3),
    QLinearAveragePool: qLinearPoolRule,
    QLinearConcat: qLinearConcatRule,
    QLinearGlobalAveragePool: qLinearPoolRule,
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
