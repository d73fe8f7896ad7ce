import type { Constant, DType, ErrorCode } from "@sardonyx/core";
import { elementCount, stridesOf } from "@sardonyx/core/kit";
import { LANES } from "../source/texture-size.ts";

/** Where the elements of a tensor lie among a texture's floats. */
export interface TexelOrder {
  readonly dims: readonly number[];
  /** The axis that is stored last, padded to whole texels. Without one, the order is row-major. */
  readonly packedAxis: number | undefined;
  /** The dims in the order in which they are stored, with the padding. */
  readonly storedDims: readonly number[];
  readonly strides: readonly number[];
  readonly texels: number;
}

/** A texture to be. */
export type Buffer = { readonly texels: number } & (
  | { readonly kind: "input" }
  | { readonly kind: "weight"; readonly constant: Constant; readonly layout: TexelOrder; readonly label: string }
  | { readonly kind: "kernel"; readonly source: string; readonly operands: readonly Buffer[]; readonly label: string }
);

export interface View {
  readonly buffer: Buffer;
  readonly layout: TexelOrder;
}

/** An input or an output. An empty one has no view. */
export interface Port {
  readonly label: string;
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly view: View | undefined;
}

/** A shader cannot throw. It sets a flag, which is read with the outputs. */
export interface Check {
  readonly flag: Buffer;
  readonly code: ErrorCode;
  readonly message: string;
}

export interface Plan {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly checks: readonly Check[];
  /** In the order in which they run. */
  readonly kernels: readonly (Buffer & { readonly kind: "kernel" })[];
  /** How many texels a run reads. */
  readonly reads: number;
}

/** Padding a shorter axis would waste half of each texel or more. */
const SHORTEST_PACKED_AXIS = 3;

export function layoutOf(dims: readonly number[], wantedAxis?: number): TexelOrder {
  if (wantedAxis === undefined || dims[wantedAxis] < SHORTEST_PACKED_AXIS) {
    const texels = Math.ceil(elementCount(dims) / LANES);
    return { dims, packedAxis: undefined, storedDims: dims, strides: stridesOf(dims), texels };
  }
  const storedDims = [...dims.toSpliced(wantedAxis, 1), Math.ceil(dims[wantedAxis] / LANES) * LANES];
  const strides = stridesOf(storedDims).slice(0, -1).toSpliced(wantedAxis, 0, 1);
  return { dims, packedAxis: wantedAxis, storedDims, strides, texels: elementCount(storedDims) / LANES };
}

export function sameOrder(a: TexelOrder, b: TexelOrder): boolean {
  return a.dims.every((size, axis) => size === 1 || a.strides[axis] === b.strides[axis]);
}
