import type { Value } from "@sardonyx/core";
import { fail, isFloat, quote } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";
import { plural } from "../terminal/format.ts";
import { shortestFloat } from "../terminal/json.ts";

export interface Ranked {
  /** A position along the axis of classes, or a map's key. */
  readonly class: number | bigint | string;
  readonly label?: string | undefined;
  readonly score: number;
}

/** For each item of the batch, its best classes. */
export type Ranking = readonly (readonly Ranked[])[];

export interface RankOptions {
  readonly top?: number | undefined;
  readonly softmax?: boolean | undefined;
}

interface Scores {
  readonly classes: readonly Ranked["class"][];
  readonly rows: readonly (readonly number[])[];
}

const DEFAULT_TOP = 5;

/** Scores are floats whose last axis longer than 1, after the batch's, holds the classes; or else ZipMap's maps. */
function scoresOf(value: Value): Scores | undefined {
  if (isTensor(value)) {
    const { dtype, dims, data } = value;
    const length = (dims.length > 1 ? dims.slice(1) : dims).findLast((dim) => dim > 1);
    if (!isFloat(dtype) || length === undefined || data.length === 0) return undefined;
    const row = (_: unknown, i: number): number[] =>
      Array.from((data as Float32Array).subarray(i * length, (i + 1) * length));
    return { classes: Array.from({ length }, (_, i) => i), rows: Array.from({ length: data.length / length }, row) };
  }
  const maps = [value].flat();
  if (!maps.every((item) => item instanceof Map) || !maps[0]?.size) return undefined;
  const classes = [...maps[0].keys()];
  const rows = maps.map((map) => classes.map((key) => map.get(key)));
  return rows.every((row): row is number[] => row.every((score) => typeof score === "number"))
    ? { classes, rows }
    : undefined;
}

function softmax(row: readonly number[]): number[] {
  const most = row.reduce((a, b) => Math.max(a, b));
  const weights = row.map((score) => Math.exp(score - most));
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}

function areProbabilities({ rows }: Scores): boolean {
  return rows.every((row) => row.every((score) => score >= 0) && Math.abs(row.reduce((a, b) => a + b) - 1) < 0.01);
}

function rank({ classes, rows }: Scores, labels: readonly string[] | undefined, options: RankOptions): Ranking {
  const top = options.top ?? (rows.length === 1 ? DEFAULT_TOP : 1);
  return rows.map((given) => {
    const row = options.softmax ? softmax(given) : given;
    const order = [...row.keys()].sort(
      (a, b) => Number(Number.isNaN(row[a])) - Number(Number.isNaN(row[b])) || row[b] - row[a],
    );
    return order
      .slice(0, top)
      .map((i) => ({ class: classes[i], label: labels?.[i], score: shortestFloat(Math.fround(row[i])) }));
  });
}

/** Ranks the outputs that the labels fit; without labels, all that hold scores; and unasked, those that are probabilities. */
export function rankOutputs(
  outputs: ReadonlyMap<string, Value>,
  labelings: readonly (readonly string[])[] | undefined,
  options: RankOptions,
): Map<string, Ranking> {
  const isAsked = labelings !== undefined || options.top !== undefined || options.softmax;
  const rankings = new Map<string, Ranking>();
  const counts: string[] = [];
  for (const [name, value] of outputs) {
    if (!isAsked && isTensor(value) && value.dims.slice(1).filter((dim) => dim > 1).length > 1) continue;
    const scores = scoresOf(value);
    if (scores === undefined) continue;
    counts.push(`${quote(name)} has ${scores.classes.length}`);
    const labels = labelings?.find(({ length }) => length === scores.classes.length);
    if (labelings ? labels : isAsked || areProbabilities(scores)) rankings.set(name, rank(scores, labels, options));
  }
  if (rankings.size > 0 || !isAsked) return rankings;
  if (labelings === undefined || counts.length === 0)
    return fail("DimensionMismatch", "No output holds the scores of two or more classes.");
  const [labels] = labelings;
  const ends = labels.length > 1 ? `, from ${quote(labels[0])} to ${quote(labels[labels.length - 1])}` : "";
  return fail(
    "DimensionMismatch",
    `There are ${plural(labels.length, "label")}${ends}, but ${counts.join(" and ")} classes.`,
  );
}
