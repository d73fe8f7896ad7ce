import type { ControlKernel, Kernels } from "../definition.ts";
import { ifKernel, loopKernel, sequenceMapKernel } from "./flow.kernel.ts";
import { scanKernel } from "./scan.kernel.ts";

export const kernels: Kernels<ControlKernel> = {
  If: ifKernel,
  Loop: loopKernel,
  Scan: scanKernel,
  SequenceMap: sequenceMapKernel,
};
