import { type Constant, type DType, dtypeInfo, type TypedArray } from "@sardonyx/core/kit";
import type { Size } from "../sizes/size.ts";
import { isVariable, times } from "../sizes/size.ts";

/** Contents that are written once, at build time. */
export interface Contents {
  readonly source: Constant;
  /** Names the way in which `source` is arranged. Regions with equal sources and recipes share their memory. */
  readonly recipe: string;
  /** `target` starts as zeros. */
  write(target: TypedArray): void;
  /** Given where kernels could do the same. */
  readonly panels?: PanelPlan;
}

/** Weights that go from the model's order into panels, and through Winograd's transform if it has `matrices`. */
export interface PanelPlan {
  /** Where each weight lies in the source, counted in the region's elements. */
  readonly from: { readonly offset: number; readonly dims: readonly number[]; readonly strides: readonly number[] };
  readonly columnAxis: number;
  readonly panelColumns: number;
  /** The strides in the region, with one for the panels and then one for a panel's columns in the columns' place. */
  readonly strides: readonly number[];
  /** For the last two axes. */
  readonly matrices?: readonly (readonly (readonly number[])[])[];
}

/** A run of elements in memory. Its address is chosen last, and in each run if its length is a variable. */
export interface Region {
  readonly id: number;
  readonly dtype: DType;
  readonly length: Size;
  /** A port holds an input or an output of the model. Scratch lives only from its first write to its last read. */
  readonly role: "port" | "scratch" | "constant" | "sizes";
  readonly contents?: Contents;
  /** Some of its elements are written more than once, as by a scatter or a loop. */
  readonly isRewritten?: boolean;
}

export const isAmongPorts = ({ role, length }: Region): boolean => role === "port" && !isVariable(length);

export function elementBytes(dtype: DType): number {
  return Math.ceil(dtypeInfo[dtype].bits / 8);
}

export function regionBytes({ dtype, length }: Region): Size {
  return times(length, elementBytes(dtype));
}

/** For a region whose length is a number, as a constant's is. */
export function fixedBytes(region: Region): number {
  return regionBytes(region) as number;
}

/** The words in which the host leaves the value of each variable that a kernel needs. No step writes to it. */
export const sizesRegion: Region = { id: -2, dtype: "int32", length: 0, role: "sizes" };
