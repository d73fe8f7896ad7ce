import type { OperatorFamily } from "../definition.ts";
import { recurrentRule } from "./rule.ts";

export const recurrent: OperatorFamily = {
  domain: "",
  rules: {
    GRU: recurrentRule,
    LSTM: recurrentRule,
    RNN: recurrentRule,
  },
  kernels: () => import("./kernels.ts"),
};
