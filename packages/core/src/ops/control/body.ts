import { fail, type SardonyxError } from "../../errors/index.ts";
import type { Fact, Graph } from "../../graph/index.ts";
import {
  type Dim,
  joinTypes,
  onnxTypeName,
  sameType,
  type TensorType,
  tensorType,
  type ValueType,
  withoutOptional,
} from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";

/** Each loop infers its body a few times, so the work multiplies with depth. Outer loops past this follow no dims. */
const DEEPEST_FOLLOWED_NESTING = 4;

/** The error that every run of an inferred subgraph ends in, if there is one. */
export function faultOf(body: Graph): SardonyxError | undefined {
  return body.nodes.some(({ fault }) => fault) ? body.pruned().nodes.find(({ fault }) => fault)?.fault : undefined;
}

export function checkBodyOutputs(node: RuleContext, attribute: string, expected: number): void {
  const { length } = node.attributes.graph(attribute).outputs;
  if (length !== expected) fail("InvalidGraph", `its ${attribute} has ${length} outputs, expected ${expected}.`);
}

/** The type of a value that is either of two. They may differ in their dims alone, so one tells what the other is. */
export function eitherType(a: ValueType, b: ValueType, what: string): ValueType {
  if (a.kind === "unknown" || b.kind === "unknown") return withoutDims(a.kind === "unknown" ? b : a);
  if (clash(a, b)) fail("InvalidDType", `${what} is both ${onnxTypeName(a)} and ${onnxTypeName(b)}.`);
  return joinTypes(a, b);
}

function clash(first: ValueType, second: ValueType): boolean {
  const [a, b] = [withoutOptional(first), withoutOptional(second)];
  if (a.kind === "tensor" && b.kind === "tensor") return a.dtype !== null && b.dtype !== null && a.dtype !== b.dtype;
  if (a.kind === "sequence" && b.kind === "sequence") return clash(a.element, b.element);
  return a.kind !== b.kind && a.kind !== "unknown" && b.kind !== "unknown";
}

/** The type of `count` tensors like `item`, stacked along a new axis. */
export function stackedType({ type }: Fact, count: Dim, axis = 0): TensorType {
  if (type.kind !== "tensor") return tensorType(null, null);
  return tensorType(type.dtype, type.dims?.toSpliced(resolveAxis(axis, type.dims.length + 1), 0, count) ?? null);
}

function nestsDeeperThan(graph: Graph, depth: number): boolean {
  return graph.nodes.some(({ attributes }) =>
    attributes.subgraphs().some((body) => depth === 0 || nestsDeeperThan(body, depth - 1)),
  );
}

function withoutDims(type: ValueType): ValueType {
  if (type.kind === "tensor") return tensorType(type.dtype, null);
  return "element" in type ? { ...type, element: withoutDims(type.element) } : type;
}

/** A body whose outputs feed its next trip. */
export interface Recurrence {
  readonly initial: readonly ValueType[];
  /** The position of the first carried value among the body's outputs. */
  readonly firstOutput: number;
  /** All of the body's inputs, given the carried ones. */
  bodyInputs(carried: readonly ValueType[]): readonly ValueType[];
}

/** Widens the types of the carried values until they hold in every trip, and gives them with the body for those types. */
export function inferRecurrence(node: RuleContext, loop: Recurrence): { body: Graph; carried: readonly ValueType[] } {
  const isDeep = nestsDeeperThan(node.attributes.graph("body"), DEEPEST_FOLLOWED_NESTING);
  let carried = isDeep ? loop.initial.map(withoutDims) : loop.initial;
  for (let round = 1; ; round++) {
    const inputs = loop.bodyInputs(carried).map((type) => ({ type }));
    const body = node.inferBody("body", inputs);
    if (faultOf(body) !== undefined) return { body, carried };
    const widened = carried.map((type, i) =>
      eitherType(type, body.outputs[loop.firstOutput + i].type, `its carried value ${i}`),
    );
    if (widened.every((type, i) => sameType(type, carried[i]))) return { body, carried };
    // Values that hand their dims on to one another could take a round each.
    carried = round < 8 ? widened : widened.map(withoutDims);
  }
}
