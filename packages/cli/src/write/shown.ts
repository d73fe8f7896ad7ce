import type { Tensor, Value } from "@sardonyx/core";
import { formatType, isFloat, quote, type Scalar } from "@sardonyx/core/kit";
import { isTensor, typeOfValue } from "@sardonyx/core/tooling";
import { formatCount, formatNumber, formatShare, plural } from "../terminal/format.ts";
import type { Cell, Page } from "../terminal/page.ts";
import { shortened } from "../terminal/text.ts";
import type { Ranked } from "./ranking.ts";

const MOST_ROWS = 10;
const MOST_ITEMS = 12;
const BAR_WIDTH = 24;
const SHADES = " .:*#";

function listed<Item>(items: ArrayLike<Item>, format: (item: Item) => string): string[] {
  const shown = Array.from({ length: Math.min(items.length, MOST_ITEMS) }, (_, i) => format(items[i]));
  return items.length > MOST_ITEMS ? [...shown, "…"] : shown;
}

function inline(value: Value | Scalar): string {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint" || value === null) return String(value);
  if (value instanceof Map) return `{${listed([...value], (entry) => entry.map(inline).join(": ")).join(", ")}}`;
  return `[${listed<Value | Scalar>(isTensor(value) ? value.data : value, inline).join(", ")}]`;
}

function summary({ dtype, data }: Tensor): string {
  let [least, most, sum, count] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, 0];
  for (let i = 0; i < data.length; i++) {
    const value = Number(data[i]);
    if (!Number.isNaN(value))
      [least, most, sum, count] = [Math.min(least, value), Math.max(most, value), sum + value, count + 1];
  }
  const range = `min ${formatNumber(least)}, max ${formatNumber(most)}, mean ${formatNumber(sum / count)}`;
  const missing = isFloat(dtype) && count < data.length ? [`${formatCount(data.length - count)} NaN`] : [];
  return [...(count > 0 ? [range] : []), ...missing].join(", ");
}

function showRest(page: Page, rows: number): void {
  if (rows > MOST_ROWS) page.line({ text: `  … and ${plural(rows - MOST_ROWS, "more row")}`, tone: "dim" });
}

function showTensor(page: Page, tensor: Tensor): void {
  const { dtype, dims, data } = tensor;
  if (data.length === 0) return;
  const width = dims.findLast((dim) => dim > 1) ?? 1;
  const rows = Array.from({ length: Math.min(data.length / width, MOST_ROWS) }, (_, row) =>
    listed<Scalar>(data.slice(row * width, row * width + Math.min(width, MOST_ITEMS + 1)), inline),
  );
  page.table(rows, { right: dtype === "string" ? [] : [...rows[0].keys()] });
  showRest(page, data.length / width);
  if (dtype !== "string" && data.length > MOST_ITEMS) page.line({ text: `  ${summary(tensor)}`, tone: "dim" });
}

/** The first rows and columns of a value. */
export function showValue(page: Page, name: string, value: Value): void {
  page.heading(shortened(name), formatType(typeOfValue(value)));
  if (isTensor(value)) {
    showTensor(page, value);
    return;
  }
  const items = Array.isArray(value) ? value : [value];
  page.table(items.slice(0, MOST_ROWS).map((item) => [inline(item)]));
  showRest(page, items.length);
}

export function showRanking(page: Page, name: string, value: Value, rows: readonly (readonly Ranked[])[]): void {
  page.heading(shortened(name), formatType(typeOfValue(value)));
  const areShares = rows.every((row) => row.every(({ score }) => score >= 0 && score <= 1));
  const cells = (entry: Ranked, place: number): Cell[] => {
    const text = areShares ? formatShare(entry.score) : formatNumber(entry.score);
    const label = entry.label === undefined ? [] : [shortened(entry.label)];
    const all = [shortened(String(entry.class)), ...label, text];
    return all.map((text) => (place === 0 ? { text, tone: "bold" } : text));
  };
  const hasLabels = rows[0][0].label !== undefined;
  if (rows.length === 1) {
    const bar = ({ score }: Ranked): string => (areShares ? "█".repeat(Math.round(score * BAR_WIDTH)) : "");
    page.table(
      rows[0].map((entry, place) => [...cells(entry, place), { text: bar(entry), tone: "green" }]),
      { head: ["class", ...(hasLabels ? ["label"] : []), "score", ""], right: [0, hasLabels ? 2 : 1] },
    );
    return;
  }
  page.table(
    rows.slice(0, MOST_ROWS).map((row, i) => [String(i), ...row.flatMap(cells)]),
    { head: ["row", ...rows[0].flatMap(() => ["class", ...(hasLabels ? ["label"] : []), "score"])] },
  );
  showRest(page, rows.length);
}

/** Draws a grey picture whose pixels run from 0 to 1. */
export function showPicture(page: Page, { dims, data }: Tensor<Float32Array>): void {
  const width = dims[dims.length - 1];
  // Every other row, because a character is twice as tall as it is wide.
  for (let start = 0; start < data.length; start += 2 * width) {
    const shades = Array.from(
      data.subarray(start, start + width),
      (pixel) => SHADES[Math.round(pixel * (SHADES.length - 1))],
    );
    if (shades.some((shade) => shade !== " ")) page.line(shades.join(""));
  }
}
