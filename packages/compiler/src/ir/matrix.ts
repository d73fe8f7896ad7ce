import type { Address, Int } from "./values.ts";

/** The rows of an operand in memory, `stride` bytes apart. */
export interface MatrixRows {
  readonly address: Address;
  readonly stride: Int;
}

/** A matrix unit holds up to 32 rows of int32 sums, each a panel wide. A routine that opens it closes it, and calls no other meanwhile. */
export type MatrixOperation =
  /** `depth` is in lanes, and at most 16. */
  | { readonly step: "open"; readonly rows: number; readonly depth: number }
  | { readonly step: "clear" }
  /** Adds what `dotBytes` would over the depth. `left` has one row for each of the sums', and `right` one for each lane of the depth. */
  | { readonly step: "add"; readonly left: MatrixRows; readonly right: MatrixRows }
  /** Sets the sums aside, where the value `matrixSums` reads them. */
  | { readonly step: "keep" }
  | { readonly step: "close" };
