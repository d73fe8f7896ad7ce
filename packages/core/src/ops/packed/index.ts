import type { OperatorFamily } from "../definition.ts";
import { dequantizePackedRule, packRule, unpackRule } from "./rules.ts";

export const packed: OperatorFamily = {
  domain: "",
  rules: { DequantizePacked: dequantizePackedRule, Pack: packRule, Unpack: unpackRule },
  kernels: () => import("./kernels.ts"),
};
