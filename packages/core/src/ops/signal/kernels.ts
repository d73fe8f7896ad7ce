import type { Kernels } from "../definition.ts";
import { dft, stft } from "./dft.kernel.ts";
import { cosineWindow, melWeightMatrix } from "./windows.kernel.ts";

export const kernels: Kernels = {
  BlackmanWindow: cosineWindow([0.42, -0.5, 0.08]),
  DFT: dft,
  HammingWindow: (node) =>
    cosineWindow([node.attributes.float("alpha", 25 / 46), -node.attributes.float("beta", 21 / 46)])(node),
  HannWindow: cosineWindow([0.5, -0.5]),
  MelWeightMatrix: melWeightMatrix,
  STFT: stft,
};
