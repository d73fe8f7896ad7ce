import { fail, quote } from "@sardonyx/core/kit";
import { decodeText } from "./files.ts";
import { isMissing, isNumber } from "./numbers.ts";
import type { Reader, ReadOptions, WantedInput } from "./reader.ts";
import { findName, type Row, readSheet, type Sheet } from "./rows.ts";
import { inputsByName, readTable } from "./table.ts";

/** How far down a header that is sought by its names may lie. */
const MOST_TITLE_ROWS = 20;

const filled = ({ cells }: Row): string[] => cells.filter((cell) => cell !== "");
const countsUp = (cells: readonly string[]): boolean => cells.every((cell, i) => cell === String(i));
const isText = ({ cells }: Row): boolean => !cells.some(isNumber) && !cells.every(isMissing);

/** The row that has the most of these names. */
function headerWith(rows: readonly Row[], names: readonly string[]): Row | undefined {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const counts = top.map(
    ({ line, cells }) => names.filter((name) => findName(cells, name, `Line ${line}`) >= 0).length,
  );
  return counts.some((found) => found > 0) ? top[counts.indexOf(Math.max(...counts))] : undefined;
}

/** Where a table of numbers starts. A title may hold a number, such as a year, but does not fill a row. */
function firstDataRow(rows: readonly Row[]): number {
  const widest = rows.reduce((most, row) => Math.max(most, filled(row).length), 0);
  const full = rows.findIndex((row) => !isText(row) && filled(row).length === widest);
  const afterHeader = rows.slice(0, Math.max(0, full)).findLastIndex(isText) + 1;
  return afterHeader > 0 ? afterHeader : rows.findIndex((row) => !isText(row));
}

function headerByLook(
  { rows, comment }: Sheet,
  target: WantedInput,
  { header: isStated }: ReadOptions,
): Row | undefined {
  const start = target.dtype === "string" ? 0 : firstDataRow(rows);
  const [first] = rows;
  const { line, cells } = first;
  if (start < 0) fail("StdError", `No row holds a number. Line ${line} starts with ${quote(cells[0])}.`);
  if (start > 0) return rows[start - 1];
  if (comment !== undefined) return comment;
  if (isStated) return first;
  if (rows.length === 1 || cells.length === 1) return undefined;
  // pandas numbers the columns that have no names. After the unnamed column of its index, that is plain to see.
  if (cells[0] === "" && countsUp(cells.slice(1))) return first;
  if (!countsUp(cells)) return undefined;
  return fail(
    "StdError",
    `Line ${line} counts up from 0, as the header of unnamed columns does. Say --header or --no-header.`,
  );
}

function findHeader(sheet: Sheet, targets: readonly WantedInput[], options: ReadOptions): Row | undefined {
  const rows = sheet.comment === undefined ? sheet.rows : [sheet.comment, ...sheet.rows];
  if (options.columns)
    return headerWith(rows, options.columns) ?? rows.find((row) => filled(row).length > 1) ?? rows[0];
  if (options.header === false) return undefined;
  const names = inputsByName(targets).map(({ name }) => name);
  return headerWith(rows, names) ?? headerByLook(sheet, targets[0], options);
}

/** A row of empty cells is a gap to a spreadsheet, and a sample to pandas. To drop a sample would shift later answers. */
function bodyOf(sheet: Sheet, header: Row | undefined, options: ReadOptions, note: (text: string) => void): Row[] {
  const isBelow = (line: number): boolean => line > (header?.line ?? 0);
  const rows = sheet.rows.filter(({ line }) => isBelow(line));
  const empty = sheet.emptyLines.filter(isBelow);
  if (options.skipEmptyRows || empty.length === 0 || rows.length === 0) return rows;
  if (options.missing !== undefined) {
    const cells = rows[0].cells.map(() => "");
    return [...rows, ...empty.map((line) => ({ line, cells }))].sort((a, b) => a.line - b.line);
  }
  if (empty[0] < rows[rows.length - 1].line) {
    const remedy = "Say --missing NaN if it is a sample whose values are missing, or --skip-empty-rows if it is a gap.";
    fail("StdError", `Line ${empty[0]} has only empty cells. ${remedy}`);
  }
  note(`From line ${empty[0]} on, the rows are empty and left out. If they are samples, add --missing NaN.`);
  return rows;
}

export const readCsv: Reader = (bytes, targets, options, note) => {
  const isNumeric = targets.every(({ dtype }) => dtype !== "string");
  const sheet = readSheet(decodeText(bytes, options), { delimiter: options.delimiter, isNumeric });
  if (sheet.rows.length === 0) fail("StdError", "Every row is blank.");
  const header = findHeader(sheet, targets, options);
  const body = bodyOf(sheet, header, options, note);
  return readTable({ header, body, delimiter: sheet.delimiter, unit: "Line" }, targets, options, note);
};
