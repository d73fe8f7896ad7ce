import type { Dims } from "sardonyx";

export const formatCount = (count: number): string => count.toLocaleString("en-US");
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
export const formatTime = (milliseconds: number): string => `${Number(milliseconds.toPrecision(3))} ms`;
export const formatShare = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const formatDims = (dims: Dims | null): string => `[${dims?.map((dim) => dim ?? "?").join(", ") ?? "…"}]`;
export const quoteAll = (names: readonly string[]): string => names.map((name) => `“${name}”`).join(", ");
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const PREFIXES = ["", "k", "M", "G", "T"];

/** With a decimal prefix, as in `1.23 MB`. */
export function formatAmount(amount: number, unit: string): string {
  const rounded = Number(amount.toPrecision(3));
  const step = Math.max(
    0,
    PREFIXES.findLastIndex((_, power) => rounded >= 1000 ** power),
  );
  return `${rounded / 1000 ** step} ${PREFIXES[step]}${unit}`;
}
