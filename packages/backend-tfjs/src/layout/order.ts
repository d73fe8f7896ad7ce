import { elementCount, range } from "@sardonyx/core/kit";
import type { Slot } from "../program/slot.ts";
import { inOrder, MOST_AXES, sizeOf, slotOf, type View } from "./view.ts";

function transposed(view: View, slot: Slot, shape: readonly number[], perm: readonly number[]): Slot {
  const x = view.trace.reshape(slot, shape);
  return view.trace.call("Transpose", { x }, { perm }, slot.type, inOrder(shape, perm));
}

/** Splits `target` into runs of axes that are neighbours in `source` too. */
function commonRuns(source: readonly number[], target: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const [i, axis] of target.entries()) {
    if (i > 0 && source[source.indexOf(target[i - 1]) + 1] === axis) runs[runs.length - 1].push(axis);
    else runs.push([axis]);
  }
  return runs;
}

/** The same value, lying in `order`. It costs a transpose unless only axes of size 1 move. */
export function arranged(view: View, order: readonly number[] = range(view.dims.length)): View {
  const { dims } = view;
  const [source, target] = [view.order, order].map((axes) => axes.filter((axis) => dims[axis] !== 1));
  const runs = commonRuns(source, target);
  if (runs.length <= 1 || sizeOf(view) === 0) return { ...view, order };
  if (dims.length <= MOST_AXES) {
    const perm = order.map((axis) => view.order.indexOf(axis));
    return { ...view, order, slot: transposed(view, view.slot, inOrder(dims, view.order), perm) };
  }
  const sizeOfRuns = (some: number[][]): number => elementCount(inOrder(dims, some.flat()));
  const lying = runs.toSorted((a, b) => source.indexOf(a[0]) - source.indexOf(b[0]));
  if (runs.length <= MOST_AXES) {
    const [shape, perm] = [lying.map((run) => sizeOfRuns([run])), runs.map((run) => lying.indexOf(run))];
    return { ...view, order, slot: transposed(view, view.slot, shape, perm) };
  }
  let { slot } = view;
  for (const [to, run] of runs.entries()) {
    const from = lying.indexOf(run);
    if (from === to) continue;
    const shape = [lying.slice(0, to), lying.slice(to, from), [run], lying.slice(from + 1)].map(sizeOfRuns);
    slot = transposed(view, slot, shape, [0, 2, 1, 3]);
    lying.splice(to, 0, ...lying.splice(from, 1));
  }
  return { ...view, order, slot };
}

/** The tensor of a value in ONNX's own order. */
export function denseSlot(view: View, shape: readonly number[] = view.dims): Slot {
  return slotOf(arranged(view), shape);
}

/** The order that the new axes have if no data moves. There is none when axes merge that are apart in memory. */
function orderAfterReshape({ dims, order }: View, wanted: readonly number[]): number[] | undefined {
  const lying = order.filter((axis) => dims[axis] !== 1);
  const old = lying.toSorted((a, b) => a - b);
  const groups: { readonly position: number; readonly axes: number[] }[] = [];
  for (let [i, next] = [0, 0]; next < wanted.length; ) {
    if (wanted[next] === 1) {
      groups.push({ position: groups.at(-1)?.position ?? -1, axes: [next++] });
      continue;
    }
    const group = { position: lying.indexOf(old[i]), axes: [next] };
    for (let [had, made] = [dims[old[i++]], wanted[next++]]; had !== made; ) {
      if (made < had) {
        group.axes.push(next);
        made *= wanted[next++];
      } else if (lying.indexOf(old[i]) === lying.indexOf(old[i - 1]) + 1) had *= dims[old[i++]];
      else return undefined;
    }
    groups.push(group);
  }
  return groups.sort((a, b) => a.position - b.position).flatMap(({ axes }) => axes);
}

/** ONNX's Reshape. A value stays channels-last where its new axes allow that. */
export function reshape(view: View, dims: readonly number[]): View {
  const order = sizeOf(view) === 0 ? undefined : orderAfterReshape(view, dims);
  return order === undefined ? { ...arranged(view), dims, order: range(dims.length) } : { ...view, dims, order };
}

/** The order in which to combine views of one rank: that of the largest, since weights are arranged only once. */
export function leadingOrder(views: readonly View[]): readonly number[] {
  const weigh = (view: View): number => (view.slot.recipe === undefined ? sizeOf(view) : 0);
  return views.reduce((leader, view) => (weigh(view) > weigh(leader) ? view : leader)).order;
}
