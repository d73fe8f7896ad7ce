import { fail, isJsonObject, quote } from "@sardonyx/core/kit";
import { decodeText, extensionOf, readWith, type TextOptions } from "./files.ts";
import { parseJson } from "./json-syntax.ts";
import { looseName, readSheet } from "./rows.ts";

const LABEL_HEADERS = [
  "displayname",
  "classname",
  "labelname",
  "name",
  "label",
  "labels",
  "class",
  "classes",
  "category",
];
const NUMBERED_LINE = /^(\d+)(?:\s*[:,;|\t]\s*|\.?\s+)(\S.*)$/;

const isIndex = (text: string | undefined): boolean => /^\d+$/.test(text ?? "");
const isHeader = (text: string): boolean => LABEL_HEADERS.includes(looseName(text));

/** Labels by their numbers, which may start at 0 or at 1 and come in any order. */
function inOrder(entries: readonly (readonly [index: string, label: string])[]): string[] {
  const sorted = entries.toSorted(([a], [b]) => Number(a) - Number(b));
  const first = Number(sorted[0]?.[0]) === 1 ? 1 : 0;
  const odd = sorted.findIndex(([index], i) => Number(index) !== first + i);
  if (odd < 0) return sorted.map(([, label]) => label);
  const [index, label] = sorted[odd];
  return fail("StdError", `The label ${quote(label)} has the number ${index}, where ${first + odd} should come.`);
}

/** A list, an object by class or by label, or a Hugging Face config. Keras gives each class as `[synset, label]`. */
function fromJson(json: unknown): string[] {
  const textOf = (item: unknown): string => {
    const last: unknown = Array.isArray(item) ? item.at(-1) : item;
    return typeof last === "string" || typeof last === "number"
      ? String(last)
      : fail("StdError", 'Expected a list of labels, an object of them by class, or a config with "id2label".');
  };
  if (Array.isArray(json)) return json.map(textOf);
  if (!isJsonObject(json)) return [textOf(undefined)];
  if (json.id2label !== undefined) return fromJson(json.id2label);
  const entries = Object.entries(json).map(([key, item]): [string, string] => [key, textOf(item)]);
  return inOrder(entries.every(([key]) => isIndex(key)) ? entries : entries.map(([label, index]) => [index, label]));
}

function fromTable(text: string): string[] {
  const { rows } = readSheet(text, { isNumeric: false });
  const header = rows.slice(0, 20).find(({ cells }) => cells.some(isHeader) && !cells.some(isIndex));
  const numbered = rows.findIndex(({ cells }) => cells.length > 1 && cells.some(isIndex));
  const body = rows.slice(header === undefined ? Math.max(0, numbered) : rows.indexOf(header) + 1);
  if (header === undefined && body.length === 1) return [...body[0].cells];
  const columns = [...(body[0]?.cells.keys() ?? [])];
  const index = columns.length > 1 ? columns.find((column) => isIndex(body[0].cells[column])) : undefined;
  const others = columns.filter((column) => column !== index);
  const named = LABEL_HEADERS.map((name) => others.find((column) => looseName(header?.cells[column] ?? "") === name));
  const label = named.find((column) => column !== undefined) ?? others.at(-1) ?? 0;
  const odd = body.find(
    ({ cells }) => cells.length !== columns.length || !cells[label] || (index !== undefined && !isIndex(cells[index])),
  );
  if (odd !== undefined)
    fail("StdError", `Line ${odd.line} is unlike line ${body[0].line}. It starts with ${quote(odd.cells[0])}.`);
  return index === undefined
    ? body.map(({ cells }) => cells[label])
    : inOrder(body.map(({ cells }) => [cells[index], cells[label]]));
}

/** A line may be blank for a class without a name, or only for looks, so the count of classes decides between the readings. */
function fromLines(text: string): string[][] {
  const all = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.trim());
  const lines = all.filter((line) => line !== "");
  const matches = lines.map((line) => NUMBERED_LINE.exec(line));
  const start = matches.findIndex((match) => match !== null && Number(match[1]) <= 1);
  const numbered = matches.slice(start).flatMap((match): [string, string][] => (match ? [[match[1], match[2]]] : []));
  if (start >= 0 && numbered.length === lines.length - start && 2 * numbered.length > lines.length)
    return [inOrder(numbered)];
  const header = lines.slice(0, 5).findIndex(isHeader);
  return [lines, lines.slice(header + 1), lines.filter((line) => !line.startsWith("#")), all];
}

/** The ways to read a file of labels, the likeliest first. They differ in their length. */
export function readLabels(path: string, options: TextOptions): Promise<string[][]> {
  return readWith(path, (bytes) => {
    const text = decodeText(bytes, options);
    const extension = extensionOf(path);
    if (extension === ".json") return [fromJson(parseJson(text))];
    return extension === ".csv" || extension === ".tsv" ? [fromTable(text)] : fromLines(text);
  });
}
