import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dim, isFixed, type Tensor } from "../../tensor/index.ts";
import type { KernelContext, NodeContext, RuleContext } from "../definition.ts";
import { addDims, mismatch, range, resolveAxes, unknownDims } from "../dims.ts";
import { listOf } from "../lists.ts";
import { copyMapped, fillWith } from "../strided.ts";

export type PadMode = "constant" | "reflect" | "edge" | "wrap";

function modeOf({ attributes }: NodeContext): PadMode {
  return attributes.choice("mode", ["constant", "reflect", "edge", "wrap"]);
}

function padsAttribute({ opset }: NodeContext): string {
  return opset < 2 ? "paddings" : "pads";
}

/** What is added before and after every axis. No axes stand for all of them. */
export function padsByAxis<Size extends Dim>(
  pads: readonly Size[],
  axes: readonly number[],
  rank: number,
): [before: Size | 0, after: Size | 0][] {
  const padded = axes.length === 0 && pads.length > 0 ? range(rank) : resolveAxes(axes, rank);
  if (pads.length !== 2 * padded.length) mismatch(`it has ${pads.length} pads, expected ${2 * padded.length}.`);
  return range(rank).map((axis) => {
    const i = padded.indexOf(axis);
    return i < 0 ? [0, 0] : [pads[i], pads[i + padded.length]];
  });
}

/** The input index behind an output index of Pad, or -1 for the constant. Negative pads crop before the rest apply. */
export function padSourceIndex(mode: PadMode, size: number, before: number, after: number, index: number): number {
  const first = Math.max(-before, 0);
  const kept = size - first - Math.max(-after, 0);
  const position = index - before - first;
  if (position >= 0 && position < kept) return first + position;
  if (mode === "constant") return -1;
  if (mode === "edge" || kept === 1) return position < 0 ? first : first + kept - 1;
  const period = mode === "wrap" ? kept : 2 * kept - 2;
  const phase = ((position % period) + period) % period;
  return first + (phase < kept ? phase : period - phase);
}

export function padRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  const mode = modeOf(node);
  const pads = listOf(node, 1, padsAttribute(node));
  const axes = listOf(node, 3);
  if (dims === null || pads === undefined || !isFixed(axes)) {
    if (pads !== undefined && pads.length % 2 === 1)
      mismatch(`it has ${pads.length} pads, expected two for each axis.`);
    const rank = dims?.length ?? (pads && axes?.length === 0 ? pads.length >> 1 : undefined);
    return [tensorFact(dtype, rank === undefined ? null : unknownDims(rank))];
  }
  const padded = padsByAxis(pads, axes, dims.length).map(([before, after], axis) => {
    const size = dims[axis];
    if (mode !== "constant" && typeof size === "number" && typeof before === "number" && typeof after === "number") {
      const isEmptied = size + Math.min(before, 0) + Math.min(after, 0) <= 0;
      if (isEmptied && size + before + after > 0) mismatch(`the mode ${mode} has nothing to repeat on axis ${axis}.`);
    }
    return addDims(size, addDims(before, after));
  });
  return [tensorFact(dtype, padded)];
}

export function padKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const mode = modeOf(node);
  const given = node.numbers(1) ?? node.attributes.ints(padsAttribute(node));
  const pads = padsByAxis(given, node.numbers(3) ?? [], data.dims.length);
  const output = node.output(0);
  const value = node.optionalTensor(2)?.data[0] ?? node.attributes.optional("value", "float");
  if (value !== undefined) fillWith(output, output.dtype.endsWith("int64") ? BigInt(value) : value);
  return [copyMapped(data, (axis, index) => padSourceIndex(mode, data.dims[axis], ...pads[axis], index), output)];
}
