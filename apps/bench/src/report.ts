import { markdownTable } from "markdown-table";
import type { Summary } from "./statistics.ts";

/** What a benchmark found, for people and for programs. */
export interface Report {
  readonly text: string;
  readonly results: unknown;
}

/** A Markdown table with a name and then figures in each row. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable([header, ...rows], { align: header.map((_, column) => (column === 0 ? "l" : "r")) });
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
