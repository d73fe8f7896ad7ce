import { fail, quote } from "@sardonyx/core/kit";
import Papa from "papaparse";

export interface Row {
  /** Counted from 1, as an editor does. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Sheet {
  /** Without blank rows, comments, and columns that are blank throughout. */
  readonly rows: readonly Row[];
  /** The lines that have cells, but only empty ones. */
  readonly emptyLines: readonly number[];
  /** The comment above the first row, if it has as many cells. NumPy writes its header so. */
  readonly comment: Row | undefined;
  readonly delimiter: string;
}

export interface SheetOptions {
  readonly delimiter?: string | undefined;
  /** A table of numbers may have spaces between its cells, and lines of comment. */
  readonly isNumeric: boolean;
}

// A comma comes late, because it is also the decimal mark of files that use one of the others.
const DELIMITERS = ["\t", ";", "|", ","];
// With its space, since a spreadsheet's #N/A and a colour's #ff0000 are cells.
const COMMENT = "# ";
const LEADING_COMMENTS = /^(?:# .*\n)*/;

/** Under a plain header, a row that starts like a comment may be a sample whose first cell is text. */
const mayHaveComments = (text: string): boolean => /^\s*(# |[-+.\d])/.test(text);

const countLineEnds = (text: string): number => text.split("\n").length - 1;

function split(
  text: string,
  delimiter: string,
  hasComments: boolean,
): { rows: Row[]; emptyLines: number[]; fault?: string } {
  const found: ReturnType<typeof split> = { rows: [], emptyLines: [] };
  let [start, nextLine] = [0, 1];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    comments: hasComments && COMMENT,
    step({ data, errors, meta: { cursor } }) {
      const written = text.slice(start, cursor);
      const comments = (hasComments && LEADING_COMMENTS.exec(written)?.[0]) || "";
      const line = nextLine + countLineEnds(comments);
      [start, nextLine] = [cursor, nextLine + countLineEnds(written)];
      if (errors.length > 0)
        found.fault ??= `Line ${line} has a quotation mark that is not closed, or text right after one.`;
      const cells = data.map((cell) => cell.trim()).filter((cell) => delimiter !== " " || cell !== "");
      if (cells.some((cell) => cell !== "")) found.rows.push({ line, cells });
      else if (cells.length > 1 || written.includes('"', comments.length)) found.emptyLines.push(line);
    },
  });
  return found;
}

/** Titles and footnotes are few, so the delimiter is the first that most rows have. */
function findDelimiter(text: string, isNumeric: boolean, hasComments: boolean): string {
  const stated = /^"?sep=(.)"?$/im.exec(text.slice(0, 8))?.[1];
  const splitsMost = (delimiter: string): boolean => {
    const { rows } = split(text, delimiter, hasComments);
    const wide = rows.filter(({ cells }) => cells.length > 1);
    return 2 * wide.length > rows.length || (wide.length > 0 && rows.at(-1) === wide.at(-1) && rows.length <= 4);
  };
  const candidates = isNumeric ? [...DELIMITERS, " "] : DELIMITERS;
  return stated ?? candidates.find((delimiter) => text.includes(delimiter) && splitsMost(delimiter)) ?? "";
}

function commentAbove(text: string, { line, cells }: Row, delimiter: string): Row | undefined {
  const above = text.split("\n", line)[line - 2] ?? "";
  const [row] = above.startsWith(COMMENT) ? split(above.slice(COMMENT.length), delimiter, false).rows : [];
  return row?.cells.length === cells.length ? { line: line - 1, cells: row.cells } : undefined;
}

export function readSheet(text: string, { delimiter: given, isNumeric }: SheetOptions): Sheet {
  const hasComments = isNumeric && mayHaveComments(text);
  const delimiter = given ?? findDelimiter(text, isNumeric, hasComments);
  // Text has no NUL, so that delimiter keeps each line whole.
  const separator = delimiter || "\0";
  const table = text.replace(/^"?sep=."?$/im, (line, at) => (at === 0 ? "" : line));
  const { rows, emptyLines, fault } = split(table, separator, hasComments);
  if (fault !== undefined) fail("StdError", fault);
  const comment = hasComments && rows.length > 0 ? commentAbove(table, rows[0], separator) : undefined;
  const used = new Set<number>();
  for (const { cells } of comment ? [comment, ...rows] : rows) {
    for (const [column, cell] of cells.entries()) if (cell !== "") used.add(column);
  }
  const narrowed = ({ line, cells }: Row): Row => ({ line, cells: cells.filter((_, column) => used.has(column)) });
  return { rows: rows.map(narrowed), emptyLines, comment: comment && narrowed(comment), delimiter };
}

/** Makes `Petal Width`, `petal_width` and `PETAL-WIDTH` one name. A first name may have lost a `#` as a comment's. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^# /, "")
    .replace(/(?<=\p{L})[\s_-]+|[\s_-]+(?=\p{L})/gu, "")
    .trim();
}

/** The position of a name among others. One that is spelled exactly wins, and two that fit equally are an error. */
export function findName(names: readonly string[], wanted: string, where: string): number {
  const positions = (isSame: (name: string) => boolean): number[] =>
    names.flatMap((name, i) => (isSame(name) ? [i] : []));
  const exact = positions((name) => name === wanted);
  const found = exact.length > 0 ? exact : positions((name) => looseName(name) === looseName(wanted));
  if (found.length > 1) fail("StdError", `${where} has the name ${quote(wanted)} more than once.`);
  return found[0] ?? -1;
}
