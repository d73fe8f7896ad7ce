import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { trackedElements, trackedFact } from "../lists.ts";
import { copyRun, resolveIndex, splitAtAxis } from "../strided.ts";

export function gatherRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  const indices = node.input(1);
  if (dims === null || indices.dims === null) return [tensorFact(dtype, null)];
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  const source = trackedElements(node, 0);
  const elements = source && node.elements(1)?.map((i) => (typeof i === "number" ? (source.at(i) ?? null) : null));
  return [trackedFact(dtype, dims.slice(0, axis).concat(indices.dims, dims.slice(axis + 1)), elements)];
}

/** Fills `target` with the slices of `source` that lie at these positions along `axis`. */
export function takeSlices(source: Tensor, axis: number, positions: Iterable<number>, target: Tensor): Tensor {
  const [, size, inner] = splitAtAxis(source.dims, axis);
  for (let block = 0, to = 0; to < target.data.length; block++) {
    for (const position of positions) {
      copyRun(source, (block * size + position) * inner, target, to, inner);
      to += inner;
    }
  }
  return target;
}

export function gatherKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const axis = resolveAxis(node.attributes.int("axis"), data.dims.length);
  const indices = node.tensor(1).data;
  const positions = new Float64Array(indices.length).map((_, i) => resolveIndex(indices[i], data.dims[axis]));
  return [takeSlices(data, axis, positions, node.output(0))];
}
