import { fail, quote } from "@sardonyx/core/kit";
import type { Row } from "./rows.ts";

export type DecimalMark = "." | ",";

const WORDS = new Map<string, number>([
  ["nan", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["infinity", Number.POSITIVE_INFINITY],
  ["true", 1],
  ["false", 0],
]);

function patternOf(mark: string, group: string): RegExp {
  const whole = `\\d+|[1-9]\\d{0,2}(?:[${group}'’\\s]\\d{3})+`;
  return new RegExp(`^[+-]?(?:(?:${whole})(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`, "i");
}

const PATTERNS: Record<DecimalMark, RegExp> = { ".": patternOf(".", ","), ",": patternOf(",", ".") };

/** A cell's number, or nothing if it holds none. An integer past 2^53 is a bigint. */
export function parseNumber(cell: string, mark: DecimalMark): number | bigint | undefined {
  const text = cell.replace("\u2212", "-");
  if (!PATTERNS[mark].test(text)) {
    const word = WORDS.get(text.replace(/^[+-]/, "").toLowerCase());
    return word !== undefined && text.startsWith("-") ? -word : word;
  }
  const plain = text.replace(mark === "." ? /[,'’\s]/g : /[.'’\s]/g, "").replace(",", ".");
  const value = Number(plain);
  return Number.isSafeInteger(value) || !/^[+-]?\d+$/.test(plain) ? value : BigInt(plain);
}

export function isNumber(cell: string): boolean {
  return (parseNumber(cell, ".") ?? parseNumber(cell, ",")) !== undefined;
}

/** What pandas, R, databases and spreadsheets write where a number is not known. */
export function isMissing(cell: string): boolean {
  return /^(|NA|<NA>|#?N\/A|null|None)$/i.test(cell);
}

/**
 * The file's decimal mark, from the cells that only one mark explains. Where there are none, `1.234` and `1,234` can each
 * be read in two ways, and only a point in a file that has commas, spaces or nothing between its cells is taken on trust.
 */
export function findDecimalMark(rows: readonly Row[], delimiter: string): DecimalMark {
  const first: { point?: string; comma?: string; either?: string } = {};
  for (const { line, cells } of rows) {
    for (const cell of cells) {
      if (!/[.,]/.test(cell)) continue;
      const [byPoint, byComma] = [parseNumber(cell, "."), parseNumber(cell, ",")];
      if (byPoint === undefined && byComma === undefined) continue;
      const kind = byComma === undefined ? "point" : byPoint === undefined ? "comma" : "either";
      if (kind === "either" && cell.includes(".") && ["", ",", " "].includes(delimiter)) continue;
      first[kind] ??= `${quote(cell)} on line ${line}`;
    }
  }
  const { point, comma, either } = first;
  if (point && comma) fail("StdError", `${point} has a decimal point, but ${comma} has a decimal comma. Use one mark.`);
  if (point || comma || !either) return comma ? "," : ".";
  return fail(
    "StdError",
    `${either} may be a fraction or thousands. Say which with --decimal point or --decimal comma.`,
  );
}
