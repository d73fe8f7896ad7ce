import type { Kernels } from "../definition.ts";
import { negativeLogLikelihood, softmaxCrossEntropy } from "./loss.kernel.ts";

export const kernels: Kernels = {
  NegativeLogLikelihoodLoss: negativeLogLikelihood,
  SoftmaxCrossEntropyLoss: softmaxCrossEntropy,
};
