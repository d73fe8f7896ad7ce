import { range } from "@sardonyx/core/kit";
import { multiplyAdd, type Vector } from "../ir/index.ts";
import { identityOf } from "../program/expression.ts";
import type { WindowStep } from "../program/steps.ts";
import type { Size } from "../sizes/size.ts";
import { estimateOf, minus } from "../sizes/size.ts";
import type { Target } from "../target.ts";
import { type Position, positionsOf } from "../tiling/runs.ts";
import { planWindow, type WindowPlan } from "../tiling/window.ts";
import { loadSite, storeSite } from "./access.ts";
import { defineKernel, type Emitter, type Kernel, lanesFor, splat } from "./emitter.ts";
import { evaluate, finish, splitBias } from "./evaluate.ts";
import { operate } from "./operations.ts";
import { movedSite, type Site, scalarSite, walkSites } from "./sites.ts";
import { bytesTo, pointerViews } from "./walker.ts";

/** Computes one vector of channels for some neighbouring pixels. */
function writePixels(emit: Emitter, step: WindowStep, plan: WindowPlan, sites: readonly Site[]): void {
  const { code, walker } = emit;
  const { source, weights, fold, output } = step;
  const { dtype } = source.region;
  const { bias, epilogue } = fold === "Add" ? splitBias(step.value) : { bias: undefined, epilogue: step.value };
  const sums = sites.map((site) =>
    code.let(bias === undefined ? splat(dtype, identityOf(fold, dtype)) : evaluate(emit, bias, site)),
  );

  // Neighbouring windows overlap along a line of taps, so each source vector is loaded once for all that take it.
  const writeLine = (line: readonly Position[]): void => {
    const factors = line.map((tap) => weights && code.let(loadSite(emit, weights, movedSite(sites[0], tap))));
    const uses = sites.flatMap((site, pixel) =>
      line.map((tap, i) => ({ pixel, factor: factors[i], site: movedSite(site, tap) })),
    );
    const loaded = new Map<Size, Vector>();
    for (const { pixel, factor, site } of uses.sort((a, b) =>
      estimateOf(minus(bytesTo(source, a.site.position), bytesTo(source, b.site.position))),
    )) {
      const place = bytesTo(source, site.position);
      const x = loaded.get(place) ?? code.let(loadSite(emit, source, site));
      loaded.set(place, x);
      code.set(
        sums[pixel],
        factor === undefined ? operate(emit, fold, dtype, [sums[pixel], x]) : multiplyAdd(x, factor, sums[pixel]),
      );
    }
  };
  const unrolled = plan.unrolledTaps;
  walker.nest(plan.loopedTaps, () => {
    for (const first of positionsOf(unrolled.slice(0, -1)))
      writeLine(positionsOf(unrolled.slice(-1)).map((tap) => [...first, ...tap]));
  });
  for (const [pixel, site] of sites.entries()) storeSite(emit, output, site, finish(emit, epilogue, site, sums[pixel]));
}

export function windowKernel(target: Target, step: WindowStep): Kernel {
  const lanes = lanesFor(target, step.value);
  const plan = planWindow(target, step, lanes);
  const { pixels, vector } = plan;
  const pointers = pointerViews(plan.views);
  const neighbours = (site: Site, count: number): Site[] =>
    range(count).map((i) => movedSite(site, [[pixels.axis, i]]));
  const strip = (height: number, count: Size): Kernel =>
    defineKernel("window", pointers, lanes, (emit) =>
      emit.walker.loop(pixels.axis, count, height, () =>
        walkSites(emit, vector === undefined ? [] : [vector], vector, 1, [scalarSite], ([site]) =>
          writePixels(emit, step, plan, neighbours(site, height)),
        ),
      ),
    );
  return defineKernel("windows", pointers, lanes, ({ code, walker }) =>
    walker.nest(plan.outer, () => {
      for (const { start, height, count } of plan.strips)
        code.call(strip(height, count).routine, walker.pointersAt([[pixels.axis, start]]));
    }),
  );
}
