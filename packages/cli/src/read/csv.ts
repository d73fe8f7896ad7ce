import { fail, isFloat, isInteger, quote, quoteAll, suggestNames } from "@sardonyx/core/internal";
import { plural } from "../terminal/format.ts";
import { decodeText } from "./files.ts";
import { sampleSize } from "./fit.ts";
import { type DecimalMark, findDecimalMark, isNumber, parseNumber } from "./numbers.ts";
import type { Given, Reader, ReadOptions, Target } from "./reader.ts";
import { findName, type Row, readSheet } from "./rows.ts";

/** How far down a header that is sought by its names may lie. */
const MOST_TITLE_ROWS = 20;

interface Layout {
  readonly header: Row | undefined;
  readonly body: readonly Row[];
  /** The columns that each input takes. */
  readonly columns: ReadonlyMap<Target, readonly number[]>;
}

const filled = ({ cells }: Row): string[] => cells.filter((cell) => cell !== "");
const columnOf = ({ line, cells }: Row, name: string): number => findName(cells, name, `Line ${line}`);
const below = (rows: readonly Row[], header: Row): Row[] => rows.slice(rows.indexOf(header) + 1);

/** The row that has the most of these names. */
function headerWith(rows: readonly Row[], names: readonly string[]): Row | undefined {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const counts = top.map((row) => names.filter((name) => columnOf(row, name) >= 0).length);
  return counts.some((found) => found > 0) ? top[counts.indexOf(Math.max(...counts))] : undefined;
}

function layoutByColumns(rows: readonly Row[], target: Target, names: readonly string[]): Layout {
  const header = headerWith(rows, names) ?? rows.find((row) => filled(row).length > 1) ?? rows[0];
  const columns = names.map((name) => {
    const column = columnOf(header, name);
    if (column >= 0) return column;
    return fail("StdError", `Line ${header.line} has no column ${quote(name)}. ${suggestNames(name, filled(header))}`);
  });
  return { header, body: below(rows, header), columns: new Map([[target, columns]]) };
}

/** Each input that takes one value for a sample finds its column by its own name. */
function layoutByInputs(rows: readonly Row[], targets: readonly Target[]): Layout | undefined {
  const single = targets.filter(
    ({ dims }) => (sampleSize(dims) ?? 1) === 1 && !targets.some(({ name }) => isNumber(name)),
  );
  const header = headerWith(
    rows,
    single.map(({ name }) => name),
  );
  if (header === undefined) return undefined;
  const found = single.map((target): [Target, number[]] => [target, [columnOf(header, target.name)]]);
  return { header, body: below(rows, header), columns: new Map(found.filter(([, [column]]) => column >= 0)) };
}

/** Where a table of numbers starts. A title may hold a number, such as a year, but does not fill a row. */
function firstDataRow(rows: readonly Row[]): number {
  const widest = rows.reduce((most, row) => Math.max(most, filled(row).length), 0);
  const isText = (row: Row): boolean => !row.cells.some(isNumber);
  const full = rows.findIndex((row) => !isText(row) && filled(row).length === widest);
  const afterHeader = rows.slice(0, Math.max(0, full)).findLastIndex(isText) + 1;
  return afterHeader > 0 ? afterHeader : rows.findIndex((row) => !isText(row));
}

function layoutByPosition(rows: readonly Row[], target: Target, { header: hasHeader }: ReadOptions): Layout {
  const found = target.dtype === "string" || hasHeader === false ? 0 : firstDataRow(rows);
  if (found < 0)
    fail("StdError", `No row holds a number. Line ${rows[0].line} starts with ${quote(rows[0].cells[0])}.`);
  const start = hasHeader && found === 0 ? 1 : found;
  const { line, cells } = rows[0];
  const counts = cells.length > 1 && rows.length > 1 && cells.every((cell, i) => cell === String(i));
  if (hasHeader === undefined && counts) {
    fail(
      "StdError",
      `Line ${line} counts up from 0, as the header of unnamed columns does. Say --header or --no-header.`,
    );
  }
  const body = rows.slice(start);
  const header = start > 0 ? rows[start - 1] : undefined;
  const width = Math.max(body[0]?.cells.length ?? 0, header === undefined ? 0 : header.cells.length);
  return { header, body, columns: new Map([[target, Array.from({ length: width }, (_, i) => i)]]) };
}

function checkWidths({ header, body }: Layout): void {
  if (body.length === 0) fail("StdError", "There is a header, but no row under it.");
  const model = header !== undefined && header.cells.length >= body[0].cells.length ? header : body[0];
  const odd = body.find(({ cells }) => cells.length !== model.cells.length);
  if (odd === undefined) return;
  const counts = `${plural(odd.cells.length, "cell")}, but line ${model.line} has ${model.cells.length}`;
  fail("StdError", `Line ${odd.line} has ${counts}. It starts with ${quote(odd.cells[0])}.`);
}

function readCell(row: Row, column: number, { dtype }: Target, mark: DecimalMark, header: Row | undefined): unknown {
  const cell = row.cells[column];
  if (dtype === "string") return cell;
  const value = parseNumber(cell, mark);
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (value !== undefined && (isWhole || !isInteger(dtype))) return value;
  const name = header?.cells[column] ? ` (${quote(header.cells[column])})` : "";
  const place = `Line ${row.line}, column ${column + 1}${name}`;
  if (cell === "") fail("StdError", `${place} is empty.${isFloat(dtype) ? " Write NaN for a missing value." : ""}`);
  const remedy = name && value === undefined ? " To leave a column out, list the others with --columns." : "";
  return fail("StdError", `${place} is ${quote(cell)}, expected a ${isInteger(dtype) ? "whole " : ""}number.${remedy}`);
}

export const readCsv: Reader = (bytes, targets, options, note) => {
  const spaces = targets.every(({ dtype }) => dtype !== "string");
  const { rows, delimiter } = readSheet(decodeText(bytes, options), { delimiter: options.delimiter, spaces });
  if (rows.length === 0) fail("StdError", "Every row is blank.");
  const layout = options.columns
    ? layoutByColumns(rows, targets[0], options.columns)
    : ((options.header === false ? undefined : layoutByInputs(rows, targets)) ??
      layoutByPosition(rows, targets[0], options));
  const { header, body, columns } = layout;
  checkWidths(layout);
  const isByPosition =
    !options.columns && columns.size === 1 && columns.get(targets[0])?.length === body[0].cells.length;
  if (header !== undefined && isByPosition)
    note(
      `The data starts on line ${body[0].line}, under ${quoteAll(filled(header).slice(0, 3))}${filled(header).length > 3 ? " and so on" : ""}.`,
    );
  const numeric = [...columns].flatMap(([{ dtype }, taken]) => (dtype === "string" ? [] : taken));
  const numbers = body.map(({ line, cells }) => ({ line, cells: numeric.map((column) => cells[column]) }));
  const mark = options.decimal ? (options.decimal === "comma" ? "," : ".") : findDecimalMark(numbers, delimiter);
  return new Map(
    Array.from(columns, ([target, taken]): [string, Given] => {
      const data = body.flatMap((row) => taken.map((column) => readCell(row, column, target, mark, header)));
      const advice = header
        ? "Choose the columns with --columns."
        : `Its cells are parted by ${quote(delimiter)}; --delimiter sets another.`;
      return [target.name, { dims: [body.length, taken.length], data, advice: delimiter ? advice : undefined }];
    }),
  );
};
