import { checkLimit, fail } from "../../errors/index.ts";
import { formatDims, type Tensor, type Value, zeros } from "../../tensor/index.ts";
import type { BodyCalls, KernelContext } from "../definition.ts";
import { mismatch, range, resolveAxis } from "../dims.ts";
import { takeSlices } from "../movement/gather.ts";
import { type ScanLayout, scanLayout } from "./scan.ts";
import { Stack } from "./stack.ts";

/** A slice is smaller than the tensor that it comes from, so it needs no check against the limits. */
function sliceAt(tensor: Tensor, axis: number, position: number): Tensor {
  return takeSlices(tensor, axis, [position], zeros(tensor.dtype, tensor.dims.toSpliced(axis, 1)));
}

function sharedSize(tensors: readonly Tensor[], axes: readonly number[]): number {
  const sizes = tensors.map(({ dims }, i) => dims[resolveAxis(axes[i], dims.length)]);
  if (new Set(sizes).size > 1) mismatch(`its inputs have the lengths ${formatDims(sizes)}, expected them to be equal.`);
  return sizes[0];
}

/** Scans the first `length` positions, or all. The outputs are filled with zeros past that length. */
function* scan(node: KernelContext, layout: ScanLayout, values: readonly Tensor[], length?: number): BodyCalls {
  const { stateCount, inputs, outputs } = layout;
  const scanned = values.slice(stateCount);
  const axes = inputs.map(({ axis }, i) => resolveAxis(axis, scanned[i].dims.length));
  const size = sharedSize(scanned, axes);
  const trips = length ?? size;
  if (trips < 0 || trips > size) fail("IndexOutOfRange", `a sequence has the length ${trips}, expected 0 to ${size}.`);
  checkLimit(node.limits, "loopTrips", trips, "the number of its trips");
  const body = node.attributes.graph("body");
  const stacks = body.outputs.slice(stateCount).map((source) => new Stack(node, source));
  let states: Value[] = values.slice(0, stateCount);
  for (let trip = 0; trip < trips; trip++) {
    const slices = scanned.map((tensor, i) => sliceAt(tensor, axes[i], inputs[i].reversed ? trips - 1 - trip : trip));
    const results = yield { body, inputs: [...states, ...slices] };
    states = results.slice(0, stateCount);
    for (const [i, stack] of stacks.entries()) stack.push(results[stateCount + i]);
  }
  return [...states, ...stacks.map((stack, i) => stack.finish(outputs[i].axis, outputs[i].reversed, size))];
}

function* scanEachOfBatch(node: KernelContext, layout: ScanLayout, values: readonly Tensor[]): BodyCalls {
  const batched = values.concat(node.optionalTensor(0) ?? []);
  const batch = sharedSize(batched, new Array<number>(batched.length).fill(0));
  checkLimit(node.limits, "loopTrips", batch, "the number of its sequences");
  if (batch === 0) {
    const samples = values.map(({ dtype, dims }) => node.allocate(dtype, dims.slice(1)));
    const outputs = (yield* scan(node, layout, samples, 0)) as Tensor[];
    return outputs.map(({ dtype, dims }) => zeros(dtype, [0, ...dims]));
  }
  const lengths = node.numbers(0);
  const stacks = node.attributes.graph("body").outputs.map((source) => new Stack(node, source));
  for (let sample = 0; sample < batch; sample++) {
    const inputs = values.map((tensor) => sliceAt(tensor, 0, sample));
    const outputs = yield* scan(node, layout, inputs, lengths?.[sample]);
    for (const [i, output] of outputs.entries()) stacks[i].push(output);
  }
  return stacks.map((stack) => stack.finish());
}

export function scanKernel(node: KernelContext): BodyCalls {
  const layout = scanLayout(node, node.inputs.length);
  const first = Number(layout.batched);
  const values = range(node.inputs.length - first, first).map((i) => node.tensor(i));
  return layout.batched ? scanEachOfBatch(node, layout, values) : scan(node, layout, values);
}
