import type { Kernels } from "../definition.ts";
import { ifKernel, loopKernel, sequenceMapKernel } from "./flow.kernel.ts";
import { scanKernel } from "./scan.kernel.ts";

export const kernels: Kernels = { If: ifKernel, Loop: loopKernel, Scan: scanKernel, SequenceMap: sequenceMapKernel };
