import type { DType, Graph, GraphValue, Node } from "@sardonyx/core";
import { describeValue, fail, isFixed, resolveAxis, toNumbers } from "@sardonyx/core/kit";
import type { View } from "../layout/view.ts";
import type { Trace } from "../program/trace.ts";

/** What a translation may ask of the graph around its node. */
export interface Scope {
  readonly trace: Trace;
  /** Translates a graph or a subgraph, and gives its outputs. */
  call(graph: Graph, inputs: readonly View[]): View[];
}

/** An optional input that the node leaves out is `undefined`, whatever the type says. */
export type Translation = (inputs: readonly View[], node: Node, scope: Scope) => View | readonly View[];
export type Translations = Readonly<Record<string, Translation>>;

export function dimsOf(value: GraphValue): readonly number[] {
  if (isFixed(value.dims)) return value.dims;
  return fail("UnsupportedOperator", `tfjs needs fixed dims for ${describeValue(value)}.`);
}

export function dtypeOf(value: GraphValue | undefined): DType {
  return value?.dtype ?? fail("UnsupportedOperator", "tfjs takes only tensors of known dtypes.");
}

export const outputDims = ({ outputs }: Node): readonly number[] => dimsOf(outputs[0]);
export const outputDType = ({ outputs }: Node): DType => dtypeOf(outputs[0]);
export const axisOf = ({ attributes }: Node, { dims }: View): number =>
  resolveAxis(attributes.int("axis"), dims.length);

/** The elements of an input that must be constant. One that is left out has none. */
export function knownNumbers({ inputs }: Node, index: number): number[] {
  const value = inputs[index];
  if (value === undefined || value.dims?.includes(0)) return [];
  if (value.constant !== undefined) return toNumbers(value.constant.tensor);
  return fail("UnsupportedOperator", `tfjs needs ${describeValue(value)} to be constant.`);
}
