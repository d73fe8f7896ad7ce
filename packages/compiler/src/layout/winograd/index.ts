import type { FixedView } from "../../program/view.ts";
import { insertAxes, isFixedView, pick, type View } from "../../program/view.ts";
import { plainSource } from "../arrange.ts";
import type { Layout } from "../layout.ts";
import type { Sliding } from "../windows.ts";
import { chooseTile } from "./choose.ts";
import { LEAST_TAPS_TO_SPLIT, tryLine } from "./line.ts";
import { convolveInTiles } from "./plane.ts";

/** Uses Winograd's convolution if it applies and is faster, and tells whether it did. */
export function tryWinograd(layout: Layout, output: View, input: View, grouped: View, window: Sliding): boolean {
  const source = plainSource(grouped);
  const rank = window.output.length;
  const isDense = grouped.dims[0] === 1 && window.strides.every((step) => step === 1);
  if (!layout.options.winograd || !isDense || rank > 2) return false;
  if (!isFixedView(grouped)) return false;
  if (source?.dtype !== "float32" && source?.dtype !== "int16") return false;
  const isDilated = window.dilations.some((step) => step > 1);
  if (rank === 1 && source.dtype === "float32" && (isDilated || window.kernel[0] >= LEAST_TAPS_TO_SPLIT))
    return tryLine(layout, output, input, pick(grouped, 0, 0) as FixedView, source, window);
  if (isDilated) return false;
  const asPlane = (view: View): View => (rank === 1 ? insertAxes(view, 3, [1]) : view);
  const convolution = {
    output: asPlane(output),
    input: asPlane(input),
    weights: asPlane(pick(grouped, 0, 0)) as FixedView,
    source,
    padsBegin: [...window.padsBegin, 0].slice(0, 2),
  };
  const tile = chooseTile(layout.options.target, convolution.output, convolution.weights, source);
  if (tile !== undefined) convolveInTiles(layout, convolution, tile);
  return tile !== undefined;
}
