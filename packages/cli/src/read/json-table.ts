// The forms in which pandas and others write a table as JSON.
import type { ValueNode } from "@humanwhocodes/momoa";
import { fail } from "@sardonyx/core/kit";
import { sampleSize } from "./fit.ts";
import { type JsonDocument, membersOf, plainOf } from "./json-syntax.ts";
import type { ReadOptions, WantedInput } from "./reader.ts";
import { looseName } from "./rows.ts";

type Keyed = ReadonlyMap<string, ValueNode>;

export interface JsonTable {
  readonly names: readonly string[];
  /** A cell that a row lacks is null. */
  readonly rows: readonly (readonly unknown[])[];
}

const isScalar = ({ type }: ValueNode): boolean => type !== "Array" && type !== "Object";
const itemsOf = (node: ValueNode | undefined): ValueNode[] | undefined =>
  node?.type === "Array" ? node.elements.map(({ value }) => value) : undefined;
const keysOf = (objects: readonly Keyed[]): string[] => [...new Set(objects.flatMap((object) => [...object.keys()]))];
/** pandas numbers its rows, or dates them. */
const isIndex = (keys: readonly string[]): boolean => keys.every((key) => /^-?\d+$|^\d{4}-\d\d-\d\d/.test(key));

function objectsOf(nodes: readonly ValueNode[] | undefined): Keyed[] | undefined {
  return nodes?.length && nodes.every((node) => node.type === "Object") ? nodes.map(membersOf) : undefined;
}

function byRecords(records: readonly Keyed[], text: string, names = keysOf(records)): JsonTable {
  const cellOf = (node: ValueNode | undefined): unknown => (node === undefined ? null : plainOf(node, text));
  return { names, rows: records.map((record) => names.map((name) => cellOf(record.get(name)))) };
}

function transposed(names: readonly string[], columns: readonly (readonly unknown[])[]): JsonTable {
  return { names, rows: columns[0].map((_, row) => columns.map((column) => column[row])) };
}

/** `orient="table"`, whose schema names the index, and `orient="split"`. */
function byDescription(members: Keyed, text: string): JsonTable | undefined {
  const [schema, columns, data] = [members.get("schema"), members.get("columns"), itemsOf(members.get("data"))];
  const records = objectsOf(data);
  if (schema?.type === "Object" && records !== undefined) {
    const index = [(plainOf(schema, text) as { primaryKey?: unknown }).primaryKey].flat();
    const names = keysOf(records).filter((name) => !index.includes(name));
    return byRecords(records, text, names);
  }
  if (columns?.type !== "Array" || !data?.every(({ type }) => type === "Array")) return undefined;
  const names = (plainOf(columns, text) as unknown[]).map(String);
  return { names, rows: data.map((row) => plainOf(row, text) as unknown[]) };
}

/** Which of the two levels of an object of objects names the columns. The first clue that tells them apart decides. */
function areColumnsOutside(outer: readonly string[], inner: readonly string[], clues: readonly Clue[]): boolean {
  const clue = clues.find((namesColumns) => namesColumns(outer) !== namesColumns(inner));
  const problem = "Either level of the object may name the columns";
  return clue?.(outer) ?? fail("StdError", `${problem}. Save a list of rows, as pandas does with orient="records".`);
}

type Clue = (keys: readonly string[]) => boolean;

/** Nothing if the document is no table, but a tensor or an object of them by input. */
export function findJsonTable(
  { root, text }: JsonDocument,
  targets: readonly WantedInput[],
  { columns }: ReadOptions,
): JsonTable | undefined {
  const records = objectsOf(itemsOf(root));
  if (records !== undefined) return byRecords(records, text);
  if (root.type !== "Object" || root.members.length === 0) return undefined;
  const members = membersOf(root);
  const described = byDescription(members, text);
  if (described !== undefined || members.has("data")) return described;
  const [outer, values] = [[...members.keys()], [...members.values()]];
  const wanted = new Set((columns ?? targets.map(({ name }) => name)).map(looseName));
  const isWanted: Clue = (keys) => keys.some((key) => wanted.has(looseName(key)));
  const fillsInput: Clue = (keys) => keys.length === sampleSize(targets[0].dims);
  const objects = objectsOf(values);
  if (objects?.every((object) => !object.has("data") && [...object.values()].every(isScalar))) {
    const table = byRecords(objects, text);
    const isByColumns = areColumnsOutside(outer, table.names, [isWanted, (keys) => !isIndex(keys), fillsInput]);
    return isByColumns ? transposed(outer, table.rows) : table;
  }
  // One record, or a list for each column. Either may also be an object by input whose keys are misspelt.
  const mayFit = fillsInput(outer) || isIndex(outer) || (values.every(isScalar) && targets.length === 1);
  if (columns === undefined && (isWanted(outer) || outer.length < 2 || !mayFit)) return undefined;
  if (values.every(isScalar)) return byRecords([members], text);
  const lists = values.map((value) => plainOf(value, text));
  const isColumn = (list: unknown): list is unknown[] =>
    Array.isArray(list) && list.length === (lists[0] as unknown[]).length;
  return lists.every(isColumn) ? transposed(outer, lists) : undefined;
}
