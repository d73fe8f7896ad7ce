import type { KernelStep } from "../program/steps.ts";
import type { Target } from "../target.ts";
import type { Kernel } from "./emitter.ts";
import { forestKernel } from "./forest.ts";
import { mapKernel } from "./map.ts";
import { productKernel } from "./product.ts";
import { scatterKernel } from "./scatter.ts";
import { tileKernel } from "./tile.ts";
import { windowKernel } from "./window.ts";

export function kernelFor(target: Target, step: KernelStep): Kernel {
  switch (step.kind) {
    case "map":
      return mapKernel(target, step);
    case "product":
      return productKernel(target, step);
    case "window":
      return windowKernel(target, step);
    case "tile":
      return tileKernel(target, step);
    case "scatter":
      return scatterKernel(target, step);
    case "forest":
      return forestKernel(target, step);
  }
}
