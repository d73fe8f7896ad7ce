import type { Routine } from "../ir/index.ts";
import { labelOf, nodesOf } from "../program/expression.ts";
import type { KernelStep, Step } from "../program/steps.ts";
import { readsOf } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import { minus } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import type { Kernel } from "./emitter.ts";
import { mapKernel } from "./map.ts";
import { productKernel } from "./product.ts";
import { withShortcuts } from "./shortcuts.ts";
import { tileKernel } from "./tile.ts";
import { windowKernel } from "./window.ts";

type Kind = KernelStep["kind"];
type Writers = { [Each in Kind]?: (target: Target, step: Extract<KernelStep, { kind: Each }>) => Kernel };

const writers: Writers = { map: mapKernel, product: productKernel, window: windowKernel, tile: tileKernel };

/** A page fetches these only for a program that has such a step. */
const rareWriters: Partial<Record<Step["kind"], () => Promise<Writers>>> = {
  blocks: async () => ({ blocks: (await import("./blocks.ts")).blocksKernel }),
  forest: async () => ({ forest: (await import("./forest.ts")).forestKernel }),
  scatter: async () => ({ scatter: (await import("./scatter.ts")).scatterKernel }),
};

export async function loadKernelsFor({ hasMatrixUnit }: Target, steps: readonly Step[]): Promise<void> {
  if (hasMatrixUnit) writers.product = (await import("./matrix.ts")).matrixKernel;
  const kindsIn = (step: Step): Step["kind"][] => ("body" in step ? step.body.flatMap(kindsIn) : [step.kind]);
  for (const kind of new Set(steps.flatMap(kindsIn))) Object.assign(writers, await rareWriters[kind]?.());
}

function writeKernel(target: Target, step: KernelStep): Kernel {
  return (writers[step.kind] as (target: Target, step: KernelStep) => Kernel)(target, {
    ...step,
    value: withShortcuts(step.value),
  });
}

/** All that a step's code depends on. Its regions count only by the order in which they first come. */
function formOf(step: KernelStep, views: readonly View[]): string {
  const nameOf = ({ region, offset, dims, strides, advance, bandStrides }: View): string => {
    const first = views.findIndex((view) => view.region === region);
    const past = minus(offset, views[first].offset);
    return `${first} ${region.dtype} ${region.role} ${past} ${advance} ${bandStrides} [${dims}]/${strides}`;
  };
  const nodes = nodesOf(step.value);
  const value = nodes.map((node) => [
    node.dtype,
    labelOf(node, nameOf),
    node.operands.map((each) => nodes.indexOf(each)),
  ]);
  const settings = Object.entries(step).filter(
    ([key, each]) => key !== "nodes" && key !== "value" && !views.includes(each),
  );
  return JSON.stringify([views.map(nameOf), value, settings]);
}

/** Writes one routine for all the steps that differ only in where their data lies, as those of equal layers do. */
export function kernelWriter(target: Target): (step: KernelStep) => Kernel {
  const written = new Map<string, { routine: Routine; places: number[] }>();
  return (step) => {
    const views = [step.output, ...readsOf(step)];
    const form = formOf(step, views);
    const placeOf = (pointer: View): number =>
      views.findIndex((view) =>
        (["region", "offset", "advance", "bandStrides"] as const).every((key) => view[key] === pointer[key]),
      );
    const write = ({ routine, pointers } = writeKernel(target, step)) => ({ routine, places: pointers.map(placeOf) });
    const { routine, places } = written.get(form) ?? write();
    written.set(form, { routine, places });
    return { routine, pointers: places.map((place) => views[place]) };
  };
}
