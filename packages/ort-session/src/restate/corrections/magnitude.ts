import { dtypeInfo, type GraphValue, isInteger, type Node, numbersOf } from "@sardonyx/core/kit";

/** What a size or an index is taken to stay below. It leaves room to add a few. */
const LARGEST_SIZE = 2 ** 28;
/** A longer chain of nodes, or a larger constant, is not looked into. */
const MOST_DEPTH = 64;
const MOST_ELEMENTS = 4096;

const SIZES = /^(Shape|Size|NonZero|ArgMax|ArgMin|SequenceLength)$/;
/** Each element of the output is as large as one of the first input's, at most. */
const FROM_FIRST =
  /^(Identity|Reshape|Flatten|Squeeze|Unsqueeze|Transpose|Slice|Split|Gather\w*|Expand|Tile|Neg|Abs|Div|Reduce(Max|Min))$/;
/** Each is as large as one of some input's, at most. */
const FROM_ANY = /^(Concat|Where|Min|Max|Clip|Range|Mod)$/;

const known = new WeakMap<GraphValue, number>();

function isPartOfShape({ producer }: GraphValue): boolean {
  const source = producer?.is("Slice") ? producer.inputs[0]?.producer : producer;
  return source?.is("Shape") === true;
}

function magnitudeOfResult(node: Node, depth: number): number {
  const [first] = node.inputs;
  const all = (): number[] => node.inputs.map((input) => (input ? magnitudeOf(input, depth + 1) : 0));
  if (!node.is(node.op) || first === undefined) return Infinity;
  if (SIZES.test(node.op) || (node.op === "ReduceProd" && isPartOfShape(first))) return LARGEST_SIZE;
  // A Cast to an unsigned dtype makes a negative number large.
  const keepsValue = node.op === "Cast" && (first.dtype === "bool" || !node.outputs[0].dtype?.startsWith("u"));
  if (keepsValue || FROM_FIRST.test(node.op)) return magnitudeOf(first, depth + 1);
  if (FROM_ANY.test(node.op)) return all().reduce((a, b) => Math.max(a, b));
  if (node.op === "Add" || (node.op === "Sub" && !first.dtype?.startsWith("u"))) return all().reduce((a, b) => a + b);
  return node.op === "Mul" ? all().reduce((a, b) => a * b || 0) : Infinity;
}

/** A bound on the absolute values in an integer tensor. It tells arithmetic on shapes and masks from that on data. */
export function magnitudeOf(value: GraphValue, depth = 0): number {
  const { dtype, constant, producer } = value;
  if (dtype === "bool") return 1;
  if (dtype === null || !isInteger(dtype)) return Infinity;
  let magnitude = known.get(value);
  if (magnitude !== undefined) return magnitude;
  const { bits, kind } = dtypeInfo[dtype];
  const elements = constant && constant.elementCount <= MOST_ELEMENTS ? numbersOf(value) : undefined;
  if (elements !== undefined) magnitude = Math.max(0, ...elements.map(Math.abs));
  else magnitude = producer && depth < MOST_DEPTH ? magnitudeOfResult(producer, depth) : Infinity;
  magnitude = Math.min(magnitude, 2 ** (kind === "int" ? bits - 1 : bits));
  known.set(value, magnitude);
  return magnitude;
}
