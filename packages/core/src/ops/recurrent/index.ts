import type { OperatorFamily } from "../definition.ts";
import { recurs } from "../multiply-adds.ts";
import { canonical } from "../traits.ts";
import { recurrentRule } from "./rule.ts";

export const recurrent: OperatorFamily = {
  domain: "",
  operators: {
    GRU: [recurrentRule, canonical, recurs()],
    LSTM: [recurrentRule, canonical, recurs()],
    RNN: [recurrentRule, canonical, recurs()],
  },
  kernels: () => import("./kernels.ts"),
};
