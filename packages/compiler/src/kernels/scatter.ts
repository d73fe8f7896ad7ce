import { range } from "@sardonyx/core/kit";
import { gather, viewsIn } from "../program/expression.ts";
import type { ScatterStep } from "../program/steps.ts";
import type { Target } from "../target.ts";
import { runsOf, strideAlong } from "../tiling/runs.ts";
import { displacedAddress, storeSite } from "./access.ts";
import { defineKernel, type Kernel, lanesFor } from "./emitter.ts";
import { evaluate } from "./evaluate.ts";
import { operate } from "./operations.ts";
import { scalarSite, walkSites } from "./sites.ts";
import { pointerViews } from "./walker.ts";

export function scatterKernel(target: Target, { output, offsets, value, fold }: ScatterStep): Kernel {
  const views = [output, offsets, ...viewsIn(value)];
  const runs = runsOf(output.dims, range(output.dims.length), views);
  // Two updates may meet at one element, so only those under one offset go together.
  const vector = runs.slice(-1).find(({ axis }) => strideAlong(offsets, axis) === 0 && strideAlong(output, axis) !== 0);
  return defineKernel("scatter", pointerViews(views), lanesFor(target, value), (emit) =>
    walkSites(emit, runs, vector, 1, [scalarSite], ([site]) => {
      const update = evaluate(emit, value, site);
      const folded =
        fold === undefined
          ? update
          : operate(emit, fold, value.dtype, [evaluate(emit, gather(output, offsets), site), update]);
      storeSite(emit, output, site, folded, displacedAddress(emit, output, offsets, site.position));
    }),
  );
}
