import { activationFunctions, gelu, sigmoid, tanhGelu } from "../activation/functions.ts";
import type { Kernels } from "../definition.ts";
import { add, multiply } from "../elementwise/arithmetic.ts";
import { realKernel } from "../elementwise/map.ts";
import { dequantizeLinear, quantizeLinear } from "../quantization/linear.kernel.ts";
import { attention, multiHeadAttention } from "./attention.kernel.ts";
import { gatherBlockQuantized, matMulNBits } from "./blocks.kernel.ts";
import { cDist, murmurHash } from "./features.kernel.ts";
import { biased, biasSplitGelu, fusedConv, fusedGemm, fusedMatMul } from "./fused.kernel.ts";
import { groupQueryAttention } from "./group-query.kernel.ts";
import { embedLayerNorm, skipLayerNorm } from "./normalization.kernel.ts";
import {
  dynamicQuantizeLstm,
  dynamicQuantizeMatMul,
  matMulIntegerToFloat,
  qGemm,
  qLinearBinary,
  qLinearConcat,
  qLinearPool,
  qLinearSoftmax,
  qLinearUnary,
  qLinearWhere,
} from "./qlinear.kernel.ts";
import { rotaryEmbedding } from "./rotary.kernel.ts";

export const kernels: Kernels = {
  Attention: attention,
  BiasAdd: biased(Number),
  BiasGelu: biased(gelu),
  BiasSplitGelu: biasSplitGelu,
  CDist: cDist,
  DequantizeLinear: dequantizeLinear,
  DynamicQuantizeLSTM: dynamicQuantizeLstm,
  DynamicQuantizeMatMul: dynamicQuantizeMatMul,
  EmbedLayerNormalization: embedLayerNorm,
  FastGelu: biased(tanhGelu),
  FusedConv: fusedConv,
  FusedGemm: fusedGemm,
  FusedMatMul: fusedMatMul,
  GatherBlockQuantized: gatherBlockQuantized,
  Gelu: realKernel(() => gelu),
  GroupQueryAttention: groupQueryAttention,
  MatMulIntegerToFloat: matMulIntegerToFloat,
  MatMulNBits: matMulNBits,
  MultiHeadAttention: multiHeadAttention,
  MurmurHash3: murmurHash,
  QAttention: attention,
  QEmbedLayerNormalization: embedLayerNorm,
  QGemm: qGemm,
  QLinearAdd: qLinearBinary(add.number),
  QLinearAveragePool: qLinearPool,
  QLinearConcat: qLinearConcat,
  QLinearGlobalAveragePool: qLinearPool,
  QLinearLeakyRelu: qLinearUnary(({ attributes }) => activationFunctions.LeakyRelu(attributes)),
  QLinearMul: qLinearBinary(multiply.number),
  QLinearSigmoid: qLinearUnary(() => sigmoid),
  QLinearSoftmax: qLinearSoftmax,
  QLinearWhere: qLinearWhere,
  QuantizeLinear: quantizeLinear,
  QuickGelu: realKernel(({ attributes }) => activationFunctions.Swish(attributes)),
  RotaryEmbedding: rotaryEmbedding,
  SkipLayerNormalization: skipLayerNorm,
  SkipSimplifiedLayerNormalization: skipLayerNorm,
};
