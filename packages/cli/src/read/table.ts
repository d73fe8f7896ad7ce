// From a table's cells to the inputs' elements, whatever file the table came from.
import { fail, isFloat, isInteger, quote, quoteAll } from "@sardonyx/core/kit";
import { suggestNames } from "@sardonyx/core/tooling";
import { plural } from "../terminal/format.ts";
import { sampleSize } from "./fit.ts";
import { type DecimalMark, findDecimalMark, isMissing, isNumber, parseNumber } from "./numbers.ts";
import type { Given, ReadOptions, WantedInput } from "./reader.ts";
import { findName, type Row } from "./rows.ts";

export interface Table {
  readonly header: Row | undefined;
  readonly body: readonly Row[];
  readonly delimiter: string;
  /** What a row's number counts, for messages. */
  readonly unit: "Line" | "Row";
}

/** The columns that each input takes. */
type Choice = ReadonlyMap<WantedInput, readonly number[]>;
type Note = (text: string) => void;

/** pandas and R leave the column of row labels unnamed, and pandas names it so when it reads that back. */
const ROW_LABELS = /^(|Unnamed: 0)$/;

const listed = (names: readonly string[]): string =>
  quoteAll(names.slice(0, 3)) + (names.length > 3 ? " and so on" : "");

/** Each input that takes one value for a sample may find its column by its own name. */
export function inputsByName(targets: readonly WantedInput[]): WantedInput[] {
  if (targets.some(({ name }) => isNumber(name))) return [];
  return targets.filter(({ dims }) => (sampleSize(dims) ?? 1) === 1);
}

function chooseColumns(table: Table, targets: readonly WantedInput[], { columns }: ReadOptions, note: Note): Choice {
  const { header, body, unit } = table;
  const all = [...body[0].cells.keys()];
  if (header === undefined) return new Map([[targets[0], all]]);
  const names = header.cells;
  const where = unit === "Line" ? `Line ${header.line}` : "The table";
  const columnOf = (name: string): number => findName(names, name, where);
  if (columns !== undefined) {
    const absent = columns.find((name) => columnOf(name) < 0);
    if (absent === undefined) return new Map([[targets[0], columns.map(columnOf)]]);
    fail("StdError", `${where} has no column ${quote(absent)}. ${suggestNames(absent, names.filter(Boolean))}`);
  }
  const named = inputsByName(targets).filter(({ name }) => columnOf(name) >= 0);
  if (named.length > 0) {
    const taken = named.map(({ name }) => columnOf(name));
    const rest = names.filter((name, column) => name !== "" && !taken.includes(column));
    const hasMoreNumbers = rest.some((name) => isNumber(body[0].cells[names.indexOf(name)] ?? ""));
    if (targets.length === 1 && sampleSize(targets[0].dims) === undefined && hasMoreNumbers) {
      const problem = `The input ${quote(targets[0].name)} may take the column of its name, or ${listed(rest)} too`;
      fail("StdError", `${problem}. List its columns with --columns.`);
    }
    if (rest.length > 0) note(`Inputs take the columns of their own names, which leaves out ${listed(rest)}.`);
    return new Map(named.map((target, i) => [target, [taken[i]]]));
  }
  const hasLabels =
    names.length === all.length && all.length > 1 && ROW_LABELS.test(names[0]) && names.slice(1).every(Boolean);
  const start = unit === "Line" ? `The data starts on line ${body[0].line}, under` : "The columns are";
  const shown = listed(names.slice(hasLabels ? 1 : 0).filter(Boolean));
  note(`${start} ${shown}.${hasLabels ? " The unnamed first column labels the rows, and is left out." : ""}`);
  return new Map([[targets[0], all.slice(hasLabels ? 1 : 0)]]);
}

function checkWidths({ header, body, unit }: Table): void {
  if (body.length === 0) fail("StdError", "There is a header, but no row under it.");
  const model = header !== undefined && header.cells.length >= body[0].cells.length ? header : body[0];
  const odd = body.find(({ cells }) => cells.length !== model.cells.length);
  if (odd === undefined) return;
  const other = model === header ? "the header" : `${unit.toLowerCase()} ${model.line}`;
  const counts = `${plural(odd.cells.length, "cell")}, but ${other} has ${model.cells.length}`;
  fail("StdError", `${unit} ${odd.line} has ${counts}. It starts with ${quote(odd.cells[0] ?? "")}.`);
}

function failCell({ header, unit }: Table, row: Row, column: number, { dtype }: WantedInput): never {
  const cell = row.cells[column];
  const name = header?.cells[column] ? ` (${quote(header.cells[column])})` : "";
  const place = `${unit} ${row.line}, column ${column + 1}${name}`;
  if (isMissing(cell)) {
    const remedy = `Say what stands for a missing value, as in --missing ${isFloat(dtype) ? "NaN" : "0"}.`;
    fail("StdError", `${place} is ${cell === "" ? "empty" : quote(cell)}. ${remedy}`);
  }
  const remedy = name && !isNumber(cell) ? " To leave a column out, list the others with --columns." : "";
  return fail("StdError", `${place} is ${quote(cell)}, expected a ${isInteger(dtype) ? "whole " : ""}number.${remedy}`);
}

function markOf({ body, delimiter }: Table, choice: Choice, { decimal }: ReadOptions): DecimalMark {
  if (decimal !== undefined) return decimal === "comma" ? "," : ".";
  const numeric = [...choice].flatMap(([{ dtype }, taken]) => (dtype === "string" ? [] : taken));
  const numbers = body.map(({ line, cells }) => ({ line, cells: numeric.map((column) => cells[column]) }));
  return findDecimalMark(numbers, delimiter);
}

export function readTable(
  table: Table,
  targets: readonly WantedInput[],
  options: ReadOptions,
  note: Note,
): Map<string, Given> {
  const { header, body, delimiter } = table;
  checkWidths(table);
  const choice = chooseColumns(table, targets, options, note);
  const mark = markOf(table, choice, options);
  const readCell = (row: Row, column: number, target: WantedInput): unknown => {
    const cell = row.cells[column];
    if (target.dtype === "string") return cell;
    const value = parseNumber(cell, mark) ?? (isMissing(cell) ? options.missing : undefined);
    const isWhole = typeof value === "bigint" || Number.isInteger(value);
    return value !== undefined && (isWhole || !isInteger(target.dtype)) ? value : failCell(table, row, column, target);
  };
  const advice = header
    ? "Choose the columns with --columns."
    : `Its cells are parted by ${quote(delimiter)}; --delimiter sets another.`;
  return new Map(
    Array.from(choice, ([target, taken]): [string, Given] => {
      const data = body.flatMap((row) => taken.map((column) => readCell(row, column, target)));
      return [target.name, { dims: [body.length, taken.length], data, advice: delimiter ? advice : undefined }];
    }),
  );
}
