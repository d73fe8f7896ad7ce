import type { OperatorFamily } from "../definition.ts";
import { canonical, decidedBy } from "../traits.ts";
import { ifRule } from "./if.ts";
import { loopRule } from "./loop.ts";
import { scanRule } from "./scan.ts";
import { sequenceMapRule } from "./sequence-map.ts";

export const control: OperatorFamily = {
  domain: "",
  operators: {
    If: [ifRule, canonical, decidedBy(0)],
    Loop: [loopRule, canonical, decidedBy(0, 1)],
    Scan: [scanRule, canonical],
    SequenceMap: sequenceMapRule,
  },
  kernels: () => import("./kernels.ts"),
};
