import { type MemberNode, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { fail, messageOf } from "@sardonyx/core/kit";

/** JSON as it is written. Plain objects would sort keys that are numbers, and round integers past 2^53. */
export interface JsonDocument {
  readonly root: ValueNode;
  readonly text: string;
}

/** JSON5, for the NaN that Python writes and the comments and last commas that people do. */
function parseDocument(text: string): JsonDocument {
  try {
    return { root: parse(text, { mode: "json5" }).body, text };
  } catch (error) {
    const cause = messageOf(error).replace(/\.? \((\d+):(\d+)\)$/, " on line $1, column $2");
    return fail("JSONParseError", `This is not JSON: ${cause}.`, error);
  }
}

export function keyOf({ name }: MemberNode): string {
  return name.type === "String" ? name.value : name.name;
}

export function membersOf({ members }: ObjectNode): Map<string, ValueNode> {
  return new Map(members.map((member) => [keyOf(member), member.value]));
}

/** An integer past 2^53 is a bigint. */
export function plainOf(node: ValueNode, text: string): unknown {
  switch (node.type) {
    case "Array":
      return node.elements.map(({ value }) => plainOf(value, text));
    case "Object":
      return Object.fromEntries(node.members.map((member) => [keyOf(member), plainOf(member.value, text)]));
    case "Null":
      return null;
    case "NaN":
      return Number.NaN;
    case "Infinity":
      return node.sign === "-" ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
    case "Number": {
      if (Math.abs(node.value) <= Number.MAX_SAFE_INTEGER) return node.value;
      const written = text.slice(node.loc.start.offset, node.loc.end.offset);
      return /^[+-]?\d+$/.test(written) ? BigInt(written) : node.value;
    }
    default:
      return node.value;
  }
}

export function parseJson(text: string): unknown {
  return plainOf(parseDocument(text).root, text);
}

/** Two lines that each hold an array or an object, with no comma between them, are no single value. */
const JSON_LINES = /^\s*[[{][^\n]*[\]}][ \t]*\n\s*[[{]/;

/** JSON lines become one array, in which each value stays on its line. pandas names such files .json too. */
export function parseFile(text: string): JsonDocument {
  return parseDocument(JSON_LINES.test(text) ? `[${text.replace(/[\]}](?=[ \t]*\n)/g, "$&,")}]` : text);
}
