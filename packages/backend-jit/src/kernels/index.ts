import type { KernelStep } from "../program/steps.ts";
import type { Kernel, KernelContext } from "./emitter.ts";
import { forestKernel } from "./forest.ts";
import { mapKernel } from "./map.ts";
import { productKernel } from "./product.ts";
import { scatterKernel } from "./scatter.ts";
import { tileKernel } from "./tile.ts";
import { windowKernel } from "./window.ts";

export function kernelFor(context: KernelContext, step: KernelStep): Kernel {
  switch (step.kind) {
    case "map":
      return mapKernel(context, step);
    case "product":
      return productKernel(context, step);
    case "window":
      return windowKernel(context, step);
    case "tile":
      return tileKernel(context, step);
    case "scatter":
      return scatterKernel(context, step);
    case "forest":
      return forestKernel(context, step);
  }
}
