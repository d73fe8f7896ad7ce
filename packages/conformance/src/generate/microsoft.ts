import { attention, multiHeadAttention, qAttention } from "./microsoft/attention.ts";
import { gatherBlockQuantized, matMulNBits } from "./microsoft/blocks.ts";
import { cDist, murmurHash, tokenizer } from "./microsoft/features.ts";
import { activation, embedLayerNorm, fusedConv, fusedGemm, fusedMatMul, skipLayerNorm } from "./microsoft/fused.ts";
import { groupQueryAttention, rotaryEmbedding } from "./microsoft/group-query.ts";
import { floatProduct, qGemm, quantizedLstm } from "./microsoft/products.ts";
import { qLinearConcat, qLinearElementwise, qLinearPool, qLinearSoftmax, quantizeOrBack } from "./microsoft/qlinear.ts";
import type { Generator, Generators } from "./sketch.ts";

function oneOf(...generators: readonly Generator[]): Generator {
  return (s) => s.random.pick(generators)(s);
}

/** Between them, these use every attribute, input and output of com.microsoft that `reference` runs. */
export const microsoftGenerators: Generators = {
  MicrosoftAttention: oneOf(attention, attention, qAttention),
  MicrosoftMultiHead: multiHeadAttention,
  MicrosoftGroupQuery: groupQueryAttention,
  MicrosoftRotary: rotaryEmbedding,
  MicrosoftFused: oneOf(activation, activation, fusedConv, fusedGemm, fusedMatMul),
  MicrosoftLayerNorm: oneOf(skipLayerNorm, embedLayerNorm),
  MicrosoftQLinear: oneOf(
    qLinearElementwise,
    qLinearElementwise,
    qLinearPool,
    qLinearSoftmax,
    qLinearConcat,
    quantizeOrBack,
  ),
  MicrosoftIntegerProduct: oneOf(qGemm, floatProduct, floatProduct, quantizedLstm),
  MicrosoftBlocks: oneOf(matMulNBits, gatherBlockQuantized),
  MicrosoftFeatures: oneOf(cDist, murmurHash(["int32", "uint32", "int64", "uint64"])),
  MicrosoftText: oneOf(tokenizer, murmurHash(["string", "string", "float32", "float64"])),
};
