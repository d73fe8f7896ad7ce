import type { Scalar, Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles } from "../doubles.ts";
import { copyMapped, splitAtAxis } from "../strided.ts";
import { type ResizeAxis, type ResizeTables, resizeOrder, tabulateResize } from "./resize-tables.ts";
import { sampleConverter, samplesOf, storeSamples } from "./samples.ts";

function resizeAxis(x: Float64Array, table: ResizeAxis, outer: number, inner: number, y: Float64Array): void {
  const { input, output, taps, indices, weights } = table;
  for (let block = 0, to = 0; block < outer; block++) {
    for (let at = 0; at < output; at++, to += inner) {
      for (let tap = at * taps; tap < (at + 1) * taps; tap++) {
        const weight = weights[tap];
        // An infinite neighbour that has no share must not turn the sum into NaN.
        if (weight === 0) continue;
        const from = (block * input + indices[tap]) * inner;
        for (let i = 0; i < inner; i++) y[to + i] += weight * x[from + i];
      }
    }
  }
}

function interpolateAxes(node: KernelContext, { axes }: ResizeTables): Float64Array {
  let { dims } = node.tensor(0);
  let samples = samplesOf(node.tensor(0));
  for (const axis of resizeOrder(axes)) {
    const [outer, , inner] = splitAtAxis(dims, axis);
    dims = dims.with(axis, axes[axis].output);
    const resized = doubles(node.allocate("float64", dims));
    resizeAxis(samples, axes[axis], outer, inner, resized);
    samples = resized;
  }
  return samples;
}

function extrapolate(output: Tensor, { axes, extrapolationValue }: ResizeTables): void {
  const value = sampleConverter(output)(extrapolationValue);
  axes.forEach(({ outside }, axis) => {
    if (outside === undefined) return;
    const [outer, size, inner] = splitAtAxis(output.dims, axis);
    for (let run = 0; run < outer * size; run++) {
      if (outside[run % size]) (output.data as Scalar[]).fill(value, run * inner, (run + 1) * inner);
    }
  });
}

export function resize(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  if (y.data.length === 0) return [y];
  const tables = tabulateResize(node, x.dims, y.dims);
  if (tables.axes.every(({ taps }) => taps === 1)) copyMapped(x, (axis, at) => tables.axes[axis].indices[at], y);
  else storeSamples(y, interpolateAxes(node, tables));
  extrapolate(y, tables);
  return [y];
}
