import type { Value, ValueType } from "@sardonyx/core";
import {
  elementCount,
  fail,
  flatten,
  isFixed,
  isJsonObject,
  messageOf,
  quote,
  suggestNames,
  toValue,
} from "@sardonyx/core/internal";
import JSON5 from "json5";
import { decodeText } from "./files.ts";
import { takesTensor } from "./fit.ts";
import { parseNumber } from "./numbers.ts";
import type { Elements, Given, Reader, Target } from "./reader.ts";
import { findName } from "./rows.ts";

/** JSON5, for the NaN that Python writes and the comments and last commas that people do. */
export function parseJson(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    return fail("JSONParseError", `This is not JSON: ${messageOf(error).replace(/^JSON5: /, "")}.`, error);
  }
}

function elementsOf(json: unknown, { name, dtype }: Target): Elements {
  const owner = `The input ${quote(name)}`;
  const tensor = isJsonObject(json) ? json : { data: json, dims: undefined };
  if (tensor.data === undefined) fail("InvalidDType", `${owner} takes an array, or an object with "dims" and "data".`);
  const { dims, rows } = Array.isArray(tensor.data) ? flatten(tensor.data, owner) : { dims: [], rows: [[tensor.data]] };
  // What JSON's numbers cannot hold comes as text: NaN, the infinities, and integers past 2^53.
  const read = (item: unknown): unknown =>
    typeof item === "string" && dtype !== "string" && !item.includes(",")
      ? (parseNumber(item.trim(), ".") ?? item)
      : item;
  const data = rows.flatMap((row) => Array.from(row, read));
  if (tensor.dims === undefined) return { dims, data };
  const stated = tensor.dims as number[];
  if (Array.isArray(stated) && isFixed(stated) && elementCount(stated) === data.length) return { dims: stated, data };
  return fail("DimensionMismatch", `${owner} got ${data.length} elements, but the dims ${JSON.stringify(stated)}.`);
}

/** JSON has objects where the library has Maps. */
function withMaps(json: unknown, type: ValueType): unknown {
  if (type.kind === "optional") return withMaps(json, type.element);
  if (type.kind === "sequence" && Array.isArray(json)) return json.map((item) => withMaps(item, type.element));
  if (type.kind !== "map" || !isJsonObject(json)) return json;
  const keyOf = (key: string): unknown => (type.key === "string" ? key : (parseNumber(key, ".") ?? key));
  return new Map(Object.entries(json).map(([key, item]) => [keyOf(key), withMaps(item, type.value)]));
}

export function givenByJson(json: unknown, target: Target): Given {
  if (takesTensor(target) && json !== null) return elementsOf(json, target);
  const ready: Value = toValue(withMaps(json, target.type), target.type, `The input ${quote(target.name)}`);
  return { ready };
}

export const readJson: Reader = (bytes, targets, options, note) => {
  const json = parseJson(decodeText(bytes, options));
  const [first] = targets;
  const alone = (): Map<string, Given> => new Map([[first.name, givenByJson(json, first)]]);
  if (!isJsonObject(json) || (Array.isArray(json.dims) && json.data !== undefined)) return alone();
  const keys = Object.keys(json);
  const names = targets.map(({ name }) => name);
  const keyOf = ({ name }: Target): string | undefined => {
    const key = keys[findName(keys, name, "The object")];
    return key !== name && names.includes(key) ? undefined : key;
  };
  const named = new Map(targets.flatMap((target) => [keyOf(target) ?? []].flat().map((key) => [key, target] as const)));
  if (named.size === 0 && (!takesTensor(first) || json.data !== undefined)) return alone();
  if (named.size === 0)
    fail("VariableNotFound", `No key names an input that is still to be fed. ${suggestNames(keys[0] ?? "", names)}`);
  for (const key of keys) if (!named.has(key)) note(`The key ${quote(key)} feeds no input.`);
  return new Map(Array.from(named, ([key, target]) => [target.name, givenByJson(json[key], target)]));
};
