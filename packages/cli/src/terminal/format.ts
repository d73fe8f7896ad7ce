import type { Dims, DType } from "@sardonyx/core";
import { formatType, tensorType } from "@sardonyx/core/kit";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** With a decimal prefix, as in `1.23 MB`. */
export function formatAmount(amount: number, unit: string): string {
  const rounded = Number(amount.toPrecision(3));
  const step = Math.max(0, Math.min(5, Math.floor(Math.log10(rounded) / 3)));
  return `${Number((rounded / 1000 ** step).toPrecision(3))} ${["", "k", "M", "G", "T", "P"][step]}${unit}`;
}

export function formatTime(milliseconds: number): string {
  const rounded = Number(milliseconds.toPrecision(3));
  if (rounded >= 1000) return `${rounded / 1000} s`;
  return rounded >= 1 ? `${rounded} ms` : `${Number((rounded * 1000).toPrecision(3))} µs`;
}

export function formatNumber(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return String(value);
  return Math.abs(value) < 1e-4 ? value.toExponential(2) : String(Number(value.toPrecision(5)));
}

export function formatShare(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function formatTensorType({ dtype, dims }: { dtype: DType | null; dims: Dims | null }): string {
  return formatType(tensorType(dtype, dims));
}
