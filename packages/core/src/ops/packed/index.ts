import type { OperatorFamily } from "../definition.ts";
import { decidedBy, loweredIn } from "../traits.ts";
import { dequantizePackedRule, packRule, unpackRule } from "./rules.ts";

export const packed: OperatorFamily = {
  domain: "",
  traits: loweredIn("packed"),
  operators: { DequantizePacked: dequantizePackedRule, Pack: packRule, Unpack: [unpackRule, decidedBy(1)] },
  kernels: () => import("./kernels.ts"),
};
