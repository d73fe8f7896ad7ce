import type { GraphValue, Node } from "../../graph/index.ts";
import { type Draft, range } from "../../ops/index.ts";
import { fromStart, numbersOf, operand, producerOf, scalarOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

/** Gives one tensor of a sequence, adding whatever nodes that takes. */
type Item = (draft: Draft) => GraphValue;

/** Each reader goes through the whole sequence and its edits, so both are bounded. */
const MOST_ITEMS = 512;

function partsOf(split: Node): Item[] | undefined {
  const [data, given] = [operand(split), split.inputs[1]];
  const axis = split.attributes.int("axis");
  const size = data.dims?.at(axis);
  const listed = given ? numbersOf(given) : [1];
  if (typeof size !== "number" || listed === undefined) return undefined;
  const isList = given?.dims?.length === 1;
  const count = isList ? listed.length : Math.ceil(size / listed[0]);
  const isValid = isList
    ? listed.every((length) => length >= 0) && listed.reduce((a, b) => a + b, 0) === size
    : listed[0] > 0;
  if (!isValid || count > MOST_ITEMS) return undefined;
  if (!given && !split.attributes.flag("keepdims")) {
    return range(count).map((i) => (draft) => draft.op("Gather", [data, draft.scalar("int64", i)], { axis }));
  }
  let end = 0;
  return range(count).map((i) => {
    const bounds = [end, end + listed[isList ? i : 0], axis];
    end = bounds[1];
    return (draft) => draft.op("Slice", [data, ...bounds.map((bound) => draft.ints([bound]))]);
  });
}

/** The items after an insertion or an erasure, unless its position is open or out of range. */
function edited(items: readonly Item[], edit: Node): Item[] | undefined {
  const inserts = edit.op === "SequenceInsert";
  const given = edit.inputs[inserts ? 2 : 1];
  const last = inserts ? items.length : items.length - 1;
  const position = fromStart(given ? (scalarOf(given) ?? Infinity) : last, items.length);
  if (position < 0 || position > last) return undefined;
  return inserts ? items.toSpliced(position, 0, () => operand(edit, 1)) : items.toSpliced(position, 1);
}

/** The items of the sequence that `reader` takes first, when the graph alone settles them. */
function itemsOf(reader: Node): Item[] | undefined {
  const edits: Node[] = [];
  let sequence = operand(reader);
  while (edits.length < MOST_ITEMS) {
    const edit = producerOf(reader, sequence, "SequenceInsert", "SequenceErase");
    if (edit === undefined) break;
    edits.push(edit);
    sequence = operand(edit);
  }
  const source = producerOf(reader, sequence, "SequenceEmpty", "SequenceConstruct", "SplitToSequence");
  if (source === undefined || source.inputs.length > MOST_ITEMS) return undefined;
  const first = source.op === "SplitToSequence" ? partsOf(source) : source.reads().map((value) => () => value);
  return edits.reduceRight<Item[] | undefined>((items, edit) => items && edited(items, edit), first);
}

function concatenated(draft: Draft, items: readonly Item[], { attributes }: Node): GraphValue {
  const axis = attributes.int("axis");
  const withAxis = (part: GraphValue): GraphValue =>
    draft.opset < 13
      ? draft.op("Unsqueeze", [part], { axes: [axis] })
      : draft.op("Unsqueeze", [part, draft.ints([axis])]);
  const parts = items.map((item) => item(draft));
  return draft.op("Concat", attributes.flag("new_axis") ? parts.map(withAxis) : parts, { axis });
}

/** A sequence of known length is read as the tensors that it holds, as exports of `unbind`, `chunk` and lists allow. */
export const resolveSequence: Rewrite = {
  name: "resolve-sequence",
  roots: ["SequenceAt", "SequenceLength", "ConcatFromSequence"],
  apply(node, draft) {
    const items = itemsOf(node);
    if (items === undefined) return undefined;
    if (node.op === "SequenceLength") return draft.scalar("int64", items.length);
    if (node.op === "SequenceAt") return items.at(scalarOf(node.inputs[1]) ?? Infinity)?.(draft);
    return items.length === 0 ? undefined : concatenated(draft, items, node);
  },
};
