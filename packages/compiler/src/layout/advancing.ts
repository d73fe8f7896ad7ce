import { slice, type View } from "../program/view.ts";

/** One position of an axis, which moves on with each round of a repeated step. */
export function advancing(view: View, axis: number, start: number): View {
  return { ...slice(view, axis, start, 1), advance: view.strides[axis] };
}
