import type { OperatorFamily } from "../definition.ts";
import { ifRule } from "./if.ts";
import { loopRule } from "./loop.ts";
import { scanRule } from "./scan.ts";
import { sequenceMapRule } from "./sequence-map.ts";

export const control: OperatorFamily = {
  domain: "",
  rules: { If: ifRule, Loop: loopRule, Scan: scanRule, SequenceMap: sequenceMapRule },
  kernels: () => import("./kernels.ts"),
};
