import type { Kernels } from "../definition.ts";
import { recurrent } from "./recurrent.kernel.ts";

export const kernels: Kernels = {
  GRU: recurrent,
  LSTM: recurrent,
  RNN: recurrent,
};
