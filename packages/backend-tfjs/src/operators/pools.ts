import type { Node } from "@sardonyx/core";
import { elementCount, poolWindow, range, type Window } from "@sardonyx/core/kit";
import { multiply, reduce } from "../layout/math.ts";
import { arranged, reshape } from "../layout/order.ts";
import { channelsLast, tableAlong, type View } from "../layout/view.ts";
import { throughFloats } from "./integers.ts";
import type { Translations } from "./translation.ts";
import { inPlane, marginsOf, onPlanes, padded, unfold } from "./windows.ts";

/** The engines pool planes without dilation, and wasm only with more than one tap. */
function hasKernel({ kernel, dilations }: Window): boolean {
  return kernel.length <= 2 && elementCount(kernel) > 1 && dilations.every((dilation) => dilation === 1);
}

function poolPlanes(kernel: string, x: View, window: Window, fill: number): View {
  const whole = padded(arranged(x, channelsLast(x.dims.length)), marginsOf(x, window), fill);
  const attributes = { filterSize: inPlane(window.kernel, 1), strides: inPlane(window.strides, 1), pad: "valid" };
  return onPlanes(whole, [...x.dims.slice(0, 2), ...window.output], kernel, attributes);
}

/** Any pool, one axis after another. */
function poolUnfolded(kernel: "Max" | "Sum", x: View, window: Window, fill: number): View {
  return window.output.reduce(
    (view, size, i) => reshape(reduce(kernel, unfold(view, window, i, fill), [i + 3]), view.dims.with(i + 2, size)),
    x,
  );
}

/** How many taps of each window along a spatial axis count toward its average. */
function tapCounts(
  { input, kernel, strides, dilations, padsBegin, padsEnd, output }: Window,
  i: number,
  countsPads: boolean,
): number[] {
  const [start, end] = countsPads ? [-padsBegin[i], input[i] + padsEnd[i]] : [0, input[i]];
  return range(output[i]).map((at) => {
    const taps = range(kernel[i]).map((tap) => at * strides[i] + tap * dilations[i] - padsBegin[i]);
    return Math.max(1, taps.filter((position) => position >= start && position < end).length);
  });
}

function averagePool([x]: readonly View[], { attributes }: Node): View {
  const window = poolWindow(attributes, x.dims);
  const isMean = hasKernel(window);
  return window.kernel.reduce(
    (view, taps, i) => {
      const factors = tapCounts(window, i, attributes.flag("count_include_pad")).map(
        (count) => (isMean ? taps : 1) / count,
      );
      return factors.every((factor) => factor === 1)
        ? view
        : multiply(view, tableAlong(view, i + 2, "float32", factors));
    },
    isMean ? poolPlanes("AvgPool", x, window, 0) : poolUnfolded("Sum", x, window, 0),
  );
}

function maxPool([x]: readonly View[], { attributes }: Node): View {
  const window = poolWindow(attributes, x.dims);
  return hasKernel(window) ? poolPlanes("MaxPool", x, window, -Infinity) : poolUnfolded("Max", x, window, -Infinity);
}

export const pools: Translations = { AveragePool: averagePool, MaxPool: throughFloats(maxPool) };
