import { nodesOf } from "../program/expression.ts";
import { elementBytes, type Region } from "../program/region.ts";
import { type KernelStep, kernelWithViews, readsOf } from "../program/steps.ts";
import { staysWithin, strideOf, typicalCount, type View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { areFixed, ceilDivide, roundUp, times } from "../sizes/size.ts";
import { standingBytes } from "./cost.ts";
import type { BandBodies } from "./cut.ts";
import { bandStrideOf, cut, cuttableAxes, endsShort, positionsAlong } from "./cut.ts";

/** Steps that each read the output of the one before, which nothing else does. */
export type Chain = readonly KernelStep[];

/** Whole register tiles, of four rows or of five. */
const ROW_MULTIPLE = 20;
/** Threads finish together only if each takes several bands. */
const LEAST_BANDS_FOR_A_THREAD = 4;
/** Whole cache lines in any dtype, so that no two threads write to one. */
const SLAB_MULTIPLE = 64;

/** Whether the first band stays within the first `length` elements of the region, and each later one within the next. */
function liesInSlab(view: View, length: Size): boolean {
  const strides = view.dims.map((_, axis) => strideOf(view, axis));
  return bandStrideOf(view) === length && staysWithin(view.offset, view.dims, strides, length);
}

/** An axis of each step, such that a band reads only what the same band of the step before wrote. */
function commonAxes(chain: Chain, chosen: readonly number[] = []): readonly number[] | undefined {
  const at = chosen.length;
  if (at === chain.length) return chosen;
  const step = chain[at];
  const written = at > 0 ? cut(chain[at - 1], chosen[at - 1], 1).output : undefined;
  for (const axis of cuttableAxes(step)) {
    if (written !== undefined) {
      const reads = readsOf(cut(step, axis, 1)).filter(({ region }) => region === written.region);
      const isAligned = [written, ...reads].every((view) => liesInSlab(view, bandStrideOf(written)));
      if (!isAligned || positionsAlong(step, axis) !== positionsAlong(chain[0], chosen[0])) continue;
    }
    const axes = commonAxes(chain, [...chosen, axis]);
    if (axes !== undefined) return axes;
  }
  return undefined;
}

const linksOf = (chain: Chain): View[] => chain.slice(0, -1).map(({ output }) => output);

/** The bytes that pass between the steps of one band. */
function linkBytes(chain: Chain): number {
  return linksOf(chain).reduce(
    (sum, view) => sum + typicalCount([bandStrideOf(view)]) * elementBytes(view.region.dtype),
    0,
  );
}

/** `sharers` is how many threads the bands of a typical run must keep busy. */
function cutChain(chain: Chain, cacheBytes: number, sharers: number): BandBodies | undefined {
  const axes = commonAxes(chain);
  if (axes === undefined) return undefined;
  const positions = positionsAlong(chain[0], axes[0]);
  const cutAll = (width: number, isLast = false): KernelStep[] =>
    chain.map((step, i) => cut(step, axes[i], width, isLast));
  const isEven = (width: number): boolean => !chain.some((step, i) => endsShort(step, axes[i], width));
  const thinnest = cutAll(1);
  // A band that passed on less than it reads again would add traffic, not save it.
  const standing = thinnest.reduce((sum, step) => sum + standingBytes(step), 0);
  const wanted = Math.max(cacheBytes, standing) / linkBytes(thinnest);
  const typical = Math.floor(typicalCount([positions]));
  // An open batch is often one item, which must still be cut.
  const mayBeOne = typical === 1;
  const goesDeeper = (wanted < 0.5 || mayBeOne) && isEven(1);
  const deeper = goesDeeper ? cutChain(thinnest, cacheBytes, mayBeOne ? sharers : 1) : undefined;
  if (deeper !== undefined) return { ...deeper, counts: [positions, ...deeper.counts] };
  // It may be many items too, and then bands of whole items pay where the weights stay in the cache.
  const isByItems = mayBeOne && wanted >= 0.5 && standing <= cacheBytes && sharers === 1;
  if (!isByItems && (mayBeOne || wanted > typical / 2)) return undefined;
  const fair = sharers === 1 ? typical : typical / (LEAST_BANDS_FOR_A_THREAD * sharers);
  const most = Math.max(1, mayBeOne ? wanted : Math.min(wanted, fair));
  const even = mayBeOne ? Math.floor(most) : Math.ceil(typical / Math.floor(typical / most));
  const width = even > 2 * ROW_MULTIPLE ? Math.round(even / ROW_MULTIPLE) * ROW_MULTIPLE : even;
  return {
    counts: [ceilDivide(positions, width)],
    body: cutAll(width),
    lastBody: isEven(width) ? undefined : cutAll(width, true),
  };
}

/** Whether a step reaches into a region only where its views say. */
export function readsByViews(step: KernelStep, region: Region): boolean {
  return !nodesOf(step.value).some((node) => node.kind === "gather" && node.view.region === region);
}

/** Runs a chain band by band, so that what passes between its steps is never whole and stays in the cache. */
export function bandChain(chain: Chain, cacheBytes: number, threads: number, isHeavy: boolean): BandBodies | undefined {
  const bands = cutChain(chain, cacheBytes, isHeavy ? threads : 1);
  if (bands === undefined) return undefined;
  const owners = isHeavy || !areFixed(bands.counts) ? threads : 1;
  const slabs = new Map(
    linksOf(bands.body).map((view) => {
      const threadStride = roundUp(bandStrideOf(view), SLAB_MULTIPLE);
      return [
        view.region,
        { region: { ...view.region, length: times(threadStride, owners) }, threadStride, bandStrides: [] },
      ];
    }),
  );
  const inSlabs = (step: KernelStep): KernelStep =>
    kernelWithViews(step, (view) => ({ ...view, ...slabs.get(view.region) }));
  return { counts: bands.counts, body: bands.body.map(inSlabs), lastBody: bands.lastBody?.map(inSlabs) };
}
