// Packs a product's right operand in panels: at build time if it is a weight, and otherwise in each run.

import { type Constant, range, type TypedArray } from "@sardonyx/core/kit";
import { literal, load } from "../program/expression.ts";
import { elementBytes, type PanelPlan } from "../program/region.ts";
import type { FixedView, View } from "../program/view.ts";
import { broadcast, denseView, isFixedView, permute, pick, slice, splitAxis } from "../program/view.ts";
import { ceilDivide, floorDivide, minus, roundUp, times } from "../sizes/size.ts";
import { LANE_BYTES } from "../target.ts";
import { plainSource, recipeOf, withoutBroadcast } from "./arrange.ts";
import type { Layout } from "./layout.ts";
import { offsetsOf } from "./orders.ts";

/** Where columns are neighbours, packing goes across this much of the depth at a time, so that the next panel finds it cached. */
const PACKED_AT_ONCE = 32;

/** Fills `count` neighbouring lanes from columns that lie `apart` bytes apart, whose parts lie `within` bytes apart. */
type CopyLanes = (
  target: Int32Array,
  to: number,
  source: DataView,
  from: number,
  count: number,
  apart: number,
  within: number,
) => void;

// These read the file's bytes as they lie, since a typed array would need an aligned copy of every weight.
const copyFloats: CopyLanes = (target, to, source, from, count, apart) => {
  for (let i = 0; i < count; i++) target[to + i] = source.getInt32(from + i * apart, true);
};

const copyPairs: CopyLanes = (target, to, source, from, count, apart, within) => {
  for (let i = 0, at = from; i < count; i++, at += apart)
    target[to + i] = source.getUint16(at, true) | (source.getUint16(at + within, true) << 16);
};

const copyBytes: CopyLanes = (target, to, source, from, count, apart, within) => {
  for (let i = 0, at = from; i < count; i++, at += apart) {
    const low = source.getUint8(at) | (source.getUint8(at + within) << 8);
    target[to + i] = low | (source.getUint8(at + 2 * within) << 16) | (source.getUint8(at + 3 * within) << 24);
  }
};

/** `right` is `[...outer, columns, ...depth, group]`, where a group fills a lane. */
function writePanels(
  into: TypedArray,
  { bytes, dtype }: Constant,
  right: FixedView,
  columnAxis: number,
  panelColumns: number,
): void {
  const target = new Int32Array(into.buffer, into.byteOffset, into.byteLength / LANE_BYTES);
  const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const width = elementBytes(dtype);
  const copy = width === LANE_BYTES ? copyFloats : width === 1 ? copyBytes : copyPairs;
  const part = (from: number, to: number): Int32Array => offsetsOf(permute(right, range(to - from, from)));
  const last = right.dims.length - 1;
  const [outer, depth] = [part(0, columnAxis), part(columnAxis + 1, last)];
  const [columns, apart, within] = [
    right.dims[columnAxis],
    right.strides[columnAxis] * width,
    right.strides[last] * width,
  ];
  const copyPanel = (at: number, first: number, count: number, from: number, to: number): void => {
    for (let k = from; k < to; k++)
      copy(target, at + k * panelColumns, source, first + depth[k] * width, count, apart, within);
  };
  const panelLanes = depth.length * panelColumns;
  const atOnce = apart === width ? PACKED_AT_ONCE : depth.length;
  let at = 0;
  for (const start of outer) {
    for (let from = 0; from < depth.length; from += atOnce) {
      const to = Math.min(from + atOnce, depth.length);
      for (let column = 0; column < columns; column += panelColumns) {
        const first = (right.offset + start) * width + column * apart;
        copyPanel(at + column * depth.length, first, Math.min(panelColumns, columns - column), from, to);
      }
    }
    at += Math.ceil(columns / panelColumns) * panelLanes;
  }
}

/** Gives `[...outer, panels, ...depth]`, with the columns of a panel side by side at each position. */
export function packPanels(layout: Layout, given: View, columnAxis: number): View {
  const { panelColumns } = layout;
  // What is repeated along an outer axis or along the depth is packed once.
  const isKept = (axis: number): boolean => axis === columnAxis || axis === given.dims.length - 1;
  const right = {
    ...given,
    dims: withoutBroadcast(given).dims.map((size, axis) => (isKept(axis) ? given.dims[axis] : size)),
  };
  const { dtype } = right.region;
  const columns = right.dims[columnAxis];
  const rank = right.dims.length;
  const dims = right.dims.toSpliced(columnAxis, 1, ceilDivide(columns, panelColumns), panelColumns);
  const order = range(rank + 1)
    .toSpliced(columnAxis + 1, 1)
    .toSpliced(-1, 0, columnAxis + 1);
  const source = isFixedView(right) ? plainSource(right) : undefined;
  const write = (target: TypedArray): void =>
    source && writePanels(target, source, right as FixedView, columnAxis, panelColumns);
  const plan = {
    from: right,
    columnAxis,
    panelColumns,
    strides: denseView(right.region, dims, order).strides,
  } as PanelPlan;
  const packed = source
    ? layout.derive(
        dtype,
        dims as number[],
        { source, recipe: `panels of ${panelColumns} ${columnAxis} ${recipeOf(right)}`, write, panels: plan },
        order,
      )
    : layout.allocate(dtype, dims, order);
  if (source === undefined) {
    const whole = floorDivide(columns, panelColumns);
    const rest = minus(columns, times(whole, panelColumns));
    layout.write(slice(packed, columnAxis, 0, whole), load(splitAxis(right, columnAxis, [whole, panelColumns])));
    if (rest !== 0) {
      const last = pick(packed, columnAxis, whole);
      layout.write(slice(last, columnAxis, 0, rest), load(slice(right, columnAxis, times(whole, panelColumns), rest)));
      // Stale bytes could be subnormal floats, which are slow on some processors.
      layout.write(slice(last, columnAxis, rest, minus(roundUp(columns, panelColumns), columns)), literal(dtype, 0));
    }
  }
  const panels = pick(pick(packed, rank, 0), columnAxis + 1, 0);
  return broadcast(panels, given.dims.slice(0, -1).with(columnAxis, panels.dims[columnAxis]));
}
