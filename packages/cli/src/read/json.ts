import type { Value, ValueType } from "@sardonyx/core";
import { elementCount, fail, isFixed, isJsonObject, quote } from "@sardonyx/core/kit";
import { flatten, suggestNames, toValue } from "@sardonyx/core/tooling";
import { toJson } from "../terminal/json.ts";
import { decodeText } from "./files.ts";
import { takesTensor } from "./fit.ts";
import { parseFile, plainOf } from "./json-syntax.ts";
import { findJsonTable, type JsonTable } from "./json-table.ts";
import { parseNumber } from "./numbers.ts";
import type { Elements, Given, Reader, ReadOptions, WantedInput } from "./reader.ts";
import { findName } from "./rows.ts";
import { readTable } from "./table.ts";

type Read<Source> = (source: Source, ...rest: ReaderArguments) => ReadonlyMap<string, Given>;
type ReaderArguments = [targets: readonly WantedInput[], options: ReadOptions, note: (text: string) => void];

function elementsOf(json: unknown, { name, dtype }: WantedInput, { missing }: ReadOptions): Elements {
  const owner = `The input ${quote(name)}`;
  const tensor = isJsonObject(json) ? json : { data: json, dims: undefined };
  if (tensor.data === undefined) fail("InvalidDType", `${owner} takes an array, or an object with "dims" and "data".`);
  const { dims, rows } = Array.isArray(tensor.data) ? flatten(tensor.data, owner) : { dims: [], rows: [[tensor.data]] };
  const read = (item: unknown): unknown => {
    if (dtype === "string") return item;
    if (typeof item === "boolean" && dtype !== "bool" && dtype !== null) return Number(item);
    if (item === null)
      return missing ?? fail("InvalidDType", `${owner} got null. Say what it stands for, as in --missing NaN.`);
    // Strict JSON has no NaN or infinities, and many writers fear for integers past 2^53, so these come as text.
    return typeof item === "string" && !item.includes(",") ? (parseNumber(item.trim(), ".") ?? item) : item;
  };
  const data = rows.flatMap((row) => Array.from(row, read));
  if (tensor.dims === undefined) return { dims, data };
  const stated = tensor.dims as number[];
  if (Array.isArray(stated) && isFixed(stated) && elementCount(stated) === data.length) return { dims: stated, data };
  return fail("DimensionMismatch", `${owner} got ${data.length} elements, but the dims ${toJson(stated).trim()}.`);
}

/** JSON has objects where the library has Maps. */
function withMaps(json: unknown, type: ValueType): unknown {
  if (type.kind === "optional") return withMaps(json, type.element);
  if (type.kind === "sequence" && Array.isArray(json)) return json.map((item) => withMaps(item, type.element));
  if (type.kind !== "map" || !isJsonObject(json)) return json;
  const keyOf = (key: string): unknown => (type.key === "string" ? key : (parseNumber(key, ".") ?? key));
  return new Map(Object.entries(json).map(([key, item]) => [keyOf(key), withMaps(item, type.value)]));
}

export function givenByJson(json: unknown, target: WantedInput, options: ReadOptions): Given {
  if (takesTensor(target) && json !== null) return elementsOf(json, target, options);
  const ready: Value = toValue(withMaps(json, target.type), target.type, `The input ${quote(target.name)}`);
  return { ready };
}

/** One input's value, or an object of values by input. */
const readValues: Read<unknown> = (json, targets, options, note) => {
  const [first] = targets;
  const alone = (): Map<string, Given> => new Map([[first.name, givenByJson(json, first, options)]]);
  if (!isJsonObject(json) || (Array.isArray(json.dims) && json.data !== undefined)) return alone();
  const keys = Object.keys(json);
  const names = targets.map(({ name }) => name);
  const keyOf = ({ name }: WantedInput): string | undefined => {
    const key = keys[findName(keys, name, "The object")];
    return key !== name && names.includes(key) ? undefined : key;
  };
  const named = new Map(targets.flatMap((target) => [keyOf(target) ?? []].flat().map((key) => [key, target] as const)));
  if (named.size === 0 && (!takesTensor(first) || json.data !== undefined)) return alone();
  if (named.size === 0)
    fail("VariableNotFound", `No key names an input that is still to be fed. ${suggestNames(keys[0] ?? "", names)}`);
  for (const key of keys) if (!named.has(key)) note(`The key ${quote(key)} feeds no input.`);
  return new Map(Array.from(named, ([key, target]) => [target.name, givenByJson(json[key], target, options)]));
};

const isNested = (cell: unknown): boolean => typeof cell === "object" && cell !== null;
const textOf = (cell: unknown): string => (isNested(cell) ? toJson(cell as object).trim() : String(cell ?? ""));

const readJsonTable: Read<JsonTable> = ({ names, rows }, targets, options, note) => {
  // Where cells hold arrays, a column is the whole value of an input.
  const columnAt = (column: number): unknown[] => rows.map((row) => row[column]);
  const only = options.columns?.length === 1 ? findName(names, options.columns[0], "The table") : -1;
  if (isNested(rows[0]?.[only])) return readValues(columnAt(only), targets, options, note);
  if (options.columns === undefined && rows[0]?.some(isNested))
    return readValues(Object.fromEntries(names.map((name, i) => [name, columnAt(i)])), targets, options, note);
  const body = rows.map((row, i) => ({ line: i + 1, cells: row.map(textOf) }));
  return readTable({ header: { line: 0, cells: names }, body, delimiter: ",", unit: "Row" }, targets, options, note);
};

export const readJson: Reader = (bytes, targets, options, note) => {
  const document = parseFile(decodeText(bytes, options));
  const table = targets.every(takesTensor) ? findJsonTable(document, targets, options) : undefined;
  if (table !== undefined) return readJsonTable(table, targets, options, note);
  return readValues(plainOf(document.root, document.text), targets, options, note);
};
