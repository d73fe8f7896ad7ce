import type { GraphValue, Node, NodeSpec } from "../graph/index.ts";
import { type AttributeInputs, type Draft, range, type Site, toAttribute } from "../ops/index.ts";
import { type Constant, type Dims, toNumbers } from "../tensor/index.ts";
import { isBuiltIn } from "./rewrite.ts";

/** Larger weights in an external file are left there, for an engine that can read them by itself. */
const MOST_EXTERNAL_BYTES = 2 ** 20;

/** The node that makes `value`, if it is one of `ops` and `reader` may take over its work. */
export function producerOf(reader: Node, value: GraphValue | undefined, ...ops: readonly string[]): Node | undefined {
  const producer = value?.producer;
  if (!producer?.is(...ops) || producer.fault !== undefined || !isBuiltIn(producer)) return undefined;
  return producer.device === reader.device && producer.controlDependencies.length === 0 ? producer : undefined;
}

/** Like `producerOf`, when nothing else reads `value`, so that no work is done twice. */
export function soleProducerOf(
  reader: Node,
  value: GraphValue | undefined,
  site: Site,
  ...ops: readonly string[]
): Node | undefined {
  return value !== undefined && site.uses(value) === 1 ? producerOf(reader, value, ...ops) : undefined;
}

/** An input that the operator's signature requires, and that inference has therefore found. */
export function operand(node: Node, index = 0): GraphValue {
  return node.inputs[index] as GraphValue;
}

export function isCheapToRead(constant: Constant | undefined): constant is Constant {
  if (constant === undefined) return false;
  return constant.deferred === undefined || (constant.byteLength <= MOST_EXTERNAL_BYTES && constant.isReadable);
}

/** The elements of a value that is present and constant. */
export function numbersOf(value: GraphValue | undefined): number[] | undefined {
  const constant = value?.constant;
  return constant?.isReadable && constant.dtype !== "string" ? toNumbers(constant.tensor) : undefined;
}

/** The element of a constant that has just one. */
export function scalarOf(value: GraphValue | undefined): number | undefined {
  return value?.constant?.elementCount === 1 ? numbersOf(value)?.[0] : undefined;
}

/** A list that older opsets give as an attribute and newer ones as an input. `undefined` means that only a run can tell. */
export function listOf(node: Node, attribute: string, input: number, absent: number[] = []): number[] | undefined {
  if (node.inputs[input] !== undefined) return numbersOf(node.inputs[input]);
  return node.attributes.optionalInts(attribute) ?? absent;
}

/** Whether the two are the same sizes in every run. A `null` dim equals nothing, not even another `null`. */
export function surelySameDims(a: Dims | null, b: Dims | null): boolean {
  return a !== null && a.length === b?.length && a.every((dim, axis) => dim !== null && dim === b[axis]);
}

/** Whether broadcasting `small` against `large` surely leaves `large` as it is. */
export function fitsWithin(small: Dims | null, large: Dims | null): boolean {
  if (small === null || large === null || small.length > large.length) return small?.length === 0;
  const skipped = large.length - small.length;
  return small.every((dim, axis) => dim === 1 || (dim !== null && dim === large[skipped + axis]));
}

export function permutationOf(transpose: Node): number[] | undefined {
  const rank = operand(transpose).dims?.length;
  return transpose.attributes.optionalInts("perm") ?? (rank === undefined ? undefined : range(rank).reverse());
}

export function fromStart(axis: number, rank: number): number {
  return axis < 0 ? axis + rank : axis;
}

/** Adds a copy of `node`, in its own opset, with other inputs and with attributes set or, if `undefined`, removed. */
export function remake(draft: Draft, node: Node, inputs: NodeSpec["inputs"], changes: AttributeInputs = {}): Node {
  const attributes = node.attributes.with(
    Object.entries(changes).map(([name, input]) => [
      name,
      input === undefined ? undefined : toAttribute(name, input, declaredType(node, name)),
    ]),
  );
  return draft.add({ ...node, inputs, attributes });
}

function declaredType(node: Node, name: string): "float" | undefined {
  return node.attributes.get(name)?.type === "float" ? "float" : undefined;
}
