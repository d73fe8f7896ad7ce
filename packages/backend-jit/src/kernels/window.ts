import { range } from "@sardonyx/core/internal";
import { identityOf, lanesOf, viewsIn } from "../program/expression.ts";
import { operandViews, type WindowStep } from "../program/steps.ts";
import { axisOrder } from "../program/view.ts";
import type { Vector } from "../wasm/code.ts";
import { call } from "../wasm/module.ts";
import { defineKernel, type Emitter, type Kernel, type KernelContext } from "./emitter.ts";
import { evaluate, finish, operate, splitBias } from "./evaluate.ts";
import { cheapestVectorRun, loadSite, movedSite, type Site, scalarSite, storeSite, walkSites } from "./lanes.ts";
import { bandsOf, tallestRun, unrollable } from "./tiling.ts";
import { bytesTo, type Position, pointerViews, positionsOf, type Run, runsOf, strideAlong } from "./walker.ts";

const MOST_UNROLLED_TAPS = 9;
const MOST_PIXELS = 8;

/** Computes one vector of channels for some neighbouring pixels. */
function writePixels(emit: Emitter, step: WindowStep, taps: readonly Run[], sites: readonly Site[]): void {
  const { fn, walker } = emit;
  const { source, weights, fold, output } = step;
  const { dtype } = source.region;
  const { bias, epilogue } = fold === "Add" ? splitBias(step.value) : { bias: undefined, epilogue: step.value };
  const sums = sites.map((site) =>
    fn.let(bias === undefined ? emit.splat(dtype, identityOf(fold, dtype)) : evaluate(emit, bias, site)),
  );

  // Neighbouring windows overlap along a line of taps, so each source vector is loaded once for all that take it.
  const writeLine = (line: readonly Position[]): void => {
    const factors = line.map((tap) => weights && fn.let(loadSite(emit, weights, movedSite(sites[0], tap))));
    const uses = sites.flatMap((site, pixel) =>
      line.map((tap, i) => ({ pixel, factor: factors[i], site: movedSite(site, tap) })),
    );
    const loaded = new Map<number, Vector>();
    for (const { pixel, factor, site } of uses.sort(
      (a, b) => bytesTo(source, a.site.position) - bytesTo(source, b.site.position),
    )) {
      const place = bytesTo(source, site.position);
      const x = loaded.get(place) ?? fn.let(loadSite(emit, source, site));
      loaded.set(place, x);
      fn.set(
        sums[pixel],
        factor === undefined ? operate(emit, fold, dtype, [sums[pixel], x]) : emit.multiplyAdd(x, factor, sums[pixel]),
      );
    }
  };
  const unrolled = taps.slice(taps.length - unrollable(taps, MOST_UNROLLED_TAPS));
  walker.nest(taps.slice(0, taps.length - unrolled.length), () => {
    for (const first of positionsOf(unrolled.slice(0, -1)))
      writeLine(positionsOf(unrolled.slice(-1)).map((tap) => [...first, ...tap]));
  });
  for (const [pixel, site] of sites.entries()) storeSite(emit, output, site, finish(emit, epilogue, site, sums[pixel]));
}

export function windowKernel(context: KernelContext, step: WindowStep): Kernel {
  const { output, source, weights } = step;
  const lanes = lanesOf(step.value);
  const operands = operandViews(step);
  const views = [output, ...operands, ...viewsIn(step.value)];
  const runs = runsOf(output.dims, axisOrder(output), views);
  const taps = runsOf(source.dims, range(source.dims.length).slice(output.dims.length), operands);
  // The source is read for every tap, so it weighs more than the output.
  const vector = cheapestVectorRun(runs, [output, ...operands, source, source], lanes, 4);
  const pixels = tallestRun(
    runs.filter((run) => run !== vector && (weights === undefined || strideAlong(weights, run.axis) === 0)),
    MOST_PIXELS,
  );
  const lineLength = weights === undefined ? 0 : (taps.at(-1)?.size ?? 1);
  const mostPixels =
    lineLength > MOST_UNROLLED_TAPS
      ? MOST_PIXELS
      : Math.min(MOST_PIXELS, context.target.vectorRegisters - 3 - lineLength);
  const pointers = pointerViews(views);
  const strip = (height: number, count: number): Kernel =>
    defineKernel(context, pointers, lanes, (emit) =>
      emit.walker.loop(pixels.axis, count, height, () =>
        walkSites(emit, vector === undefined ? [] : [vector], vector, 1, [scalarSite], ([site]) =>
          writePixels(
            emit,
            step,
            taps,
            range(height).map((pixel) => movedSite(site, [[pixels.axis, pixel]])),
          ),
        ),
      ),
    );
  return defineKernel(context, pointers, lanes, ({ fn, walker }) =>
    walker.nest(
      runs.filter((run) => run !== vector && run !== pixels),
      () => {
        for (const { start, height, count } of bandsOf(pixels.size, mostPixels))
          fn.do(call(strip(height, count).callee, walker.pointersAt([[pixels.axis, start]])));
      },
    ),
  );
}
