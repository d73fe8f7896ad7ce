import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { doubles } from "../doubles.ts";
import { numberData, splitAtAxis } from "../strided.ts";

export function lpNorm(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [x, y] = [doubles(node.tensor(0)), numberData(output)];
  const [outer, size, inner] = splitAtAxis(output.dims, resolveAxis(node.attributes.int("axis"), output.dims.length));
  const euclidean = node.attributes.int("p") === 2;
  for (let line = 0; line < outer * inner; line++) {
    const start = Math.floor(line / inner) * size * inner + (line % inner);
    const end = start + size * inner;
    let sum = 0;
    for (let at = start; at < end; at += inner) sum += euclidean ? x[at] * x[at] : Math.abs(x[at]);
    const norm = euclidean ? Math.sqrt(sum) : sum;
    for (let at = start; at < end; at += inner) y[at] = norm === 0 ? 0 : x[at] / norm;
  }
  return [output];
}

export function lrn(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [x, y] = [doubles(node.tensor(0)), numberData(output)];
  const [batch, channels, planeSize] = splitAtAxis(output.dims, 1);
  const size = node.attributes.int("size");
  const [alpha, beta, bias] = ["alpha", "beta", "bias"].map((name) => node.attributes.float(name));
  for (let plane = 0; plane < batch * channels; plane++) {
    const channel = plane % channels;
    const before = Math.min(channel, Math.floor((size - 1) / 2));
    const after = Math.min(channels - 1 - channel, Math.ceil((size - 1) / 2));
    for (let at = plane * planeSize; at < (plane + 1) * planeSize; at++) {
      let sum = 0;
      for (let neighbour = -before; neighbour <= after; neighbour++) sum += x[at + neighbour * planeSize] ** 2;
      y[at] = x[at] / (bias + (alpha / size) * sum) ** beta;
    }
  }
  return [output];
}
