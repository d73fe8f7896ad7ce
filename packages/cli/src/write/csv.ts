import type { Value } from "@sardonyx/core";
import { fail, quote, type Scalar } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";
import Papa from "papaparse";
import { elementsOf, plainValue } from "../terminal/json.ts";
import { inert } from "../terminal/text.ts";
import type { Ranking } from "./ranking.ts";

/** One output as columns, with a row for each item of the batch. */
interface Block {
  readonly head: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
}

/** What a spreadsheet would take for a formula. Such text gets an apostrophe in front. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function rankedBlock(name: string, rows: Ranking): Block {
  const fields =
    rows[0][0].label === undefined ? (["class", "score"] as const) : (["class", "label", "score"] as const);
  return {
    head: rows[0].flatMap((_, place) => fields.map((field) => `${name}.${field}${place + 1}`)),
    rows: rows.map((row) => row.flatMap((entry) => fields.map((field) => entry[field]))),
  };
}

function valueBlock(name: string, value: Value): Block {
  if (isTensor(value)) {
    const [count = 1] = value.dims;
    const width = count === 0 ? 0 : value.data.length / count;
    return {
      head: Array.from({ length: width }, (_, i) => (width === 1 ? name : `${name}[${i}]`)),
      rows: Array.from({ length: count }, (_, row) => elementsOf(value.data.slice(row * width, (row + 1) * width))),
    };
  }
  const maps = [value].flat();
  if (!maps.every((item) => item instanceof Map))
    fail("InvalidDType", `The output ${quote(name)} is no table. Save it as .json.`);
  const keys = [...new Set(maps.flatMap((map) => [...map.keys()]))];
  return {
    head: keys.map((key) => `${name}[${key}]`),
    rows: maps.map((map) => keys.map((key) => plainValue((map.get(key) as Scalar | undefined) ?? ""))),
  };
}

export function toCsv(outputs: ReadonlyMap<string, Value>, rankings: ReadonlyMap<string, Ranking>): string {
  const names = [...outputs.keys()];
  const blocks = Array.from(outputs, ([name, value]) => {
    const ranking = rankings.get(name);
    return ranking === undefined ? valueBlock(name, value) : rankedBlock(name, ranking);
  });
  const odd = blocks.findIndex(({ rows }) => rows.length !== blocks[0].rows.length);
  if (odd >= 0) {
    const counts = [0, odd].map((i) => `${quote(names[i])} has ${blocks[i].rows.length}`).join(" and ");
    fail("DimensionMismatch", `Outputs in one table need as many rows, but ${counts}. Choose some with --output.`);
  }
  const rows = [
    blocks.flatMap(({ head }) => head),
    ...blocks[0].rows.map((_, i) => blocks.flatMap(({ rows }) => rows[i])),
  ];
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? inert(cell) : cell)));
  // Text is always quoted, since a spreadsheet may part cells at semicolons too.
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA, quotes: (cell) => typeof cell === "string", newline: "\n" })}\n`;
}
