import { quote } from "../errors/index.ts";
import type { Attributes } from "../graph/index.ts";
import type { NodeContext } from "./definition.ts";
import { badAttribute } from "./dims.ts";

/** The part of a node that its attributes' meaning depends on. */
export type AttributeOwner = Pick<NodeContext, "op" | "opset" | "attributes">;

/** Remembers what `parse` makes of each node's attributes, for operators that hold a whole model or table in them. */
export function parsedOnce<Parsed>(parse: (node: AttributeOwner) => Parsed): (node: AttributeOwner) => Parsed {
  const results = new WeakMap<Attributes, Parsed>();
  return (node) => {
    const parsed = results.get(node.attributes) ?? parse(node);
    results.set(node.attributes, parsed);
    return parsed;
  };
}

/** Checks that the list from the attribute `name` has one of the expected lengths, and gives it back. */
export function ofLength<List extends { readonly length: number }>(
  list: List,
  name: string,
  ...expected: readonly number[]
): List {
  if (expected.includes(list.length)) return list;
  const lengths = [...new Set(expected)].join(" or ");
  return badAttribute(`the attribute ${quote(name)} has ${list.length} items, expected ${lengths}.`);
}
