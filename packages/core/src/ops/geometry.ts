export {
  convTransposeWindow,
  convWindow,
  poolWindow,
  type TransposedWindow,
  type Window,
} from "./convolution/window.ts";
export { type LinearModel, parseLinearModel } from "./ml/linear-model.ts";
export { classLabels } from "./ml/lists.ts";
export type { PostTransform, Scoring } from "./ml/scoring.ts";
export { parseTreeEnsemble, type TreeBranch, type TreeEnsemble, type TreeLeaf } from "./ml/tree-ensemble.ts";
export {
  type Activation,
  type ActivationName,
  type Recurrence,
  type RecurrentPass,
  recurrenceOf,
} from "./recurrent/recurrence.ts";
export { type GridModes, gridModes } from "./sampling/grid.ts";
export { type ResizeAxis, type ResizeTables, resizeTables } from "./sampling/resize-tables.ts";
