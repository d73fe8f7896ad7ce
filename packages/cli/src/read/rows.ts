import { fail, quote } from "@sardonyx/core/internal";
import Papa from "papaparse";

export interface Row {
  /** Counted from 1, as an editor does. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Sheet {
  /** Without blank rows, comments, and columns that are blank throughout. */
  readonly rows: readonly Row[];
  readonly delimiter: string;
}

// A comma comes late, because it is also the decimal mark of files that use one of the others.
const DELIMITERS = ["\t", ";", "|", ","];

function split(text: string, delimiter: string): { rows: Row[]; fault: string | undefined } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const rows: Row[] = [];
  let line = 1;
  let fault: string | undefined;
  for (const [i, raw] of data.entries()) {
    if (errors[0]?.row === i) fault = `Line ${line} has a quotation mark that is not closed, or text right after one.`;
    const cells = raw.map((cell) => cell.trim()).filter((cell) => delimiter !== " " || cell !== "");
    if (cells.some((cell) => cell !== "")) rows.push({ line, cells });
    line += raw.reduce((lines, cell) => lines + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
  }
  return { rows, fault };
}

/** Titles and footnotes are few, so the delimiter is the first that most rows have. */
function findDelimiter(text: string, candidates: readonly string[]): string {
  const stated = /^"?sep=(.)"?$/im.exec(text.slice(0, 8))?.[1];
  const splitsMost = (delimiter: string): boolean => {
    const { rows } = split(text, delimiter);
    const wide = rows.filter(({ cells }) => cells.length > 1);
    return 2 * wide.length > rows.length || (wide.length > 0 && rows.at(-1) === wide.at(-1) && rows.length <= 4);
  };
  return stated ?? candidates.find((delimiter) => text.includes(delimiter) && splitsMost(delimiter)) ?? "";
}

/** `spaces` lets spaces part the cells, as they do in a table of numbers alone. */
export function readSheet(
  text: string,
  { delimiter: given, spaces }: { delimiter?: string | undefined; spaces: boolean },
): Sheet {
  const delimiter = given ?? findDelimiter(text, spaces ? [...DELIMITERS, " "] : DELIMITERS);
  // Text has no NUL, so that delimiter keeps each line whole.
  const { rows, fault } = split(
    text.replace(/^"?sep=."?$/im, (line, at) => (at === 0 ? "" : line)),
    delimiter || "\0",
  );
  if (fault !== undefined) fail("StdError", fault);
  const used = new Set<number>();
  for (const { cells } of rows) for (const [column, cell] of cells.entries()) if (cell !== "") used.add(column);
  return {
    rows: rows.map(({ line, cells }) => ({ line, cells: cells.filter((_, column) => used.has(column)) })),
    delimiter,
  };
}

/** Makes `Petal Width`, `petal_width` and `PETAL-WIDTH` one name. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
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
