import type { ModelData, ValueDescription } from "../files/model-data.ts";
import type { Graph } from "../graph/index.ts";
import type { TableShorthand } from "../models/load-model.ts";
import type { Tensor } from "../tensor/index.ts";
import type { Census } from "./census.ts";

export interface RunCost {
  /** Two for each multiply-add of the convolutions, matrix products and recurrent layers. */
  readonly flops: number;
  /** The most bytes of nodes' outputs that are alive at one moment. */
  readonly peakBytes: number;
  /** False when a branch, a loop or a size that only a run can tell is left out. */
  readonly isComplete: boolean;
  readonly assumesBatchOfOne: boolean;
}

export interface Inspection extends Census {
  /** With every value's type inferred, unless there is a `fault`. */
  readonly graph: Graph;
  readonly inputs: readonly ValueDescription[];
  readonly outputs: readonly ValueDescription[];
  /** The files of external weights, by the names that the model gives them. */
  readonly weightFiles: readonly string[];
  /** Why no backend can run the model, if its shapes, dtypes or attributes are wrong. */
  readonly fault: string | undefined;
  /** The inputs that a run needs, with an open batch taken as 1. */
  readonly sampleShapes: readonly ValueDescription[];
  /** The cost of one run on `sampleShapes`, or why it cannot be told. */
  readonly cost: RunCost | { readonly reason: string };
  /** Made-up feeds of `sampleShapes`, the same each time. Throws if an input is not a tensor, or has open dims. */
  sampleInputs(): Record<string, Tensor>;
}

/** Counts what a model holds and what a run costs, without building it. The options cut and size it, as in `loadModel`. */
export async function inspectModel(data: ModelData, options: TableShorthand = {}): Promise<Inspection> {
  return (await import("./inspect.ts")).inspect(data, options);
}
