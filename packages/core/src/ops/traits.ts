import type { Node } from "../graph/index.ts";

/** The files of passes/lowering/rare that are fetched on their own. */
export type RareGroup =
  | "activations"
  | "attention"
  | "einsum"
  | "features"
  | "indexing"
  | "layers"
  | "microsoft"
  | "packed"
  | "quantized"
  | "revised"
  | "sampling"
  | "signal"
  | "training"
  | "windows";

/** What passes and backends may ask of an operator without knowing its name. A trait that is absent does not hold. */
export interface Traits {
  /** Lowering leaves it. Min and Max are left with exactly two inputs. */
  readonly isCanonical?: boolean;
  /** Each element of its output follows from the inputs' elements at that place, after broadcasting. */
  readonly isElementwise?: boolean;
  /** Its elements are those of its inputs, but for the sign, so it never rounds. */
  readonly selects?: boolean;
  /** Two runs on the same inputs may differ. */
  readonly isRandom?: boolean;
  /** The inputs whose values, and not only their dims, decide a shape, an axis or which nodes run. */
  readonly decidingInputs?: readonly number[];
  /** The dims of its outputs follow from all the data that it reads. */
  readonly isSizedByData?: boolean;
  /** Its work grows faster than its inputs and outputs do. */
  readonly isSuperlinear?: boolean;
  /** A lower bound on the work of a convolution, a matrix product or a recurrent layer. */
  readonly multiplyAdds?: (node: Node) => number;
  /** Its work is in matrix products that only its decomposition shows. */
  readonly hidesProducts?: boolean;
  /** onnxruntime takes any attribute on it, and exporters leave some. */
  readonly takesAnyAttribute?: boolean;
  /** What to fetch before it is lowered, if its decomposition is not always at hand. */
  readonly rareGroups?: readonly RareGroup[];
}

export const canonical: Traits = { isCanonical: true };
export const byElement: Traits = { isElementwise: true };
export const selecting: Traits = { selects: true };
export const sizedByData: Traits = { isSizedByData: true };
export const superlinear: Traits = { isSuperlinear: true };
export const hidingProducts: Traits = { isSuperlinear: true, hidesProducts: true };
export const anyAttribute: Traits = { takesAnyAttribute: true };
export const decidedBy = (...decidingInputs: number[]): Traits => ({ decidingInputs });
export const loweredIn = (...rareGroups: RareGroup[]): Traits => ({ rareGroups });
