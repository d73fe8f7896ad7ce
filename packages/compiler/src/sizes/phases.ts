import type { Polynomials } from "./polynomials.ts";
import type { Size, Variable } from "./size.ts";

export type SizeOf = (size: Size) => number;
/** Throws the error that says what is wrong with these sizes. */
export type Complaint = (sizeOf: SizeOf) => never;

/** The code is right only while `size` is not negative. If it is, the model is compiled again without these guesses. */
export interface Guard {
  readonly size: Size;
  readonly guesses: string[];
  /** The graph itself was rewritten for it, so no other check or fault counts until it has held. */
  readonly isPremise?: boolean;
}

/** The model cannot run while `size` is negative. */
export interface Requirement {
  readonly size: Size;
  readonly complain: Complaint;
}

/** A part of a run that starts with the host binding some symbols. It then makes the checks, and places the regions. */
export interface Phase {
  readonly symbols: Variable[];
  readonly checks: (Guard | Requirement)[];
  /** Each throws if a kernel would leave its memory. They come last, once every size of the phase is known. */
  readonly bounds: ((sizeOf: SizeOf) => void)[];
}

/** What the host needs to work out a program's sizes. */
export interface SizePlan {
  readonly algebra: Polynomials;
  readonly phases: readonly Phase[];
  /** The input and the axis that bind each symbol of phase 0. */
  readonly inputAxes: readonly (readonly [input: number, axis: number])[];
}
