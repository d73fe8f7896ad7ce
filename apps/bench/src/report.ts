import { markdownTable } from "markdown-table";
import type { Summary } from "./statistics.ts";

/** What a benchmark found, for people and for programs. */
export interface Report {
  readonly text: string;
  /** What `--record` puts in the manual, where `text` is too much for it. */
  readonly brief?: string;
  readonly results: unknown;
}

/** A Markdown table with a name and then figures in each row. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable([header, ...rows], { align: header.map((_, column) => (column === 0 ? "l" : "r")) });
}

/** A table with a cell for each pair of a row's name and a column's. */
export function grid(
  corner: string,
  rows: readonly string[],
  columns: readonly string[],
  cell: (row: string, column: string) => string,
): string {
  const distinct = [...new Set(columns)];
  const body = [...new Set(rows)].map((row) => [row, ...distinct.map((column) => cell(row, column))]);
  return table([corner, ...distinct], body);
}

export function paragraphs(...parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function formatNumber(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function formatSummary({ median, spread }: Summary): string {
  return `${formatNumber(median)} ±${(100 * spread).toFixed(0)}%`;
}

export function formatRatio(ratio: number | undefined): string {
  return ratio === undefined ? "" : `${ratio.toFixed(2)}×`;
}
