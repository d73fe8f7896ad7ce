import { median } from "simple-statistics";
import type { Answer } from "./job.ts";
import { spectrogram } from "./spectrogram.ts";

export interface Verdict {
  readonly isRight: boolean;
  readonly text: string;
  /** Relative L2, where the check has one. */
  readonly distance?: number;
}

export type Check = (answer: Answer, expected: Answer) => Verdict;

function relativeDistance(found: Float32Array, expected: Float32Array): number {
  if (found.length !== expected.length) return Number.POSITIVE_INFINITY;
  let [error, size] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    error += (found[i] - expected[i]) ** 2;
    size += expected[i] ** 2;
  }
  return error === 0 ? 0 : Math.sqrt(error / size);
}

/** The worst part decides, so that one wrong call does not hide among many right ones. */
const worst = (distances: number[]): number => Math.max(...distances);

function within(limit: number, measure: typeof relativeDistance, overall = worst): Check {
  return (answer, expected) => {
    if (answer.length !== expected.length)
      return { isRight: false, text: `${answer.length} of ${expected.length} results` };
    const distance = overall(answer.map((part, i) => measure(part, expected[i])));
    return { isRight: distance <= limit, text: `${Number((100 * distance).toPrecision(2))}% off`, distance };
  };
}

export function closeValues(limit: number): Check {
  return within(limit, relativeDistance);
}

/** For a model that magnifies rounding so much that single results say nothing. A NaN or a wrong size still fails. */
export function mostlyCloseValues(limit: number): Check {
  return within(limit, relativeDistance, (all) => (all.every(Number.isFinite) ? median(all) : worst(all)));
}

/** Rounding shifts a voice's phases, which changes every sample but not what is heard. */
export function closeSound(limit: number): Check {
  return within(limit, (found, expected) => {
    const length = Math.max(found.length, expected.length);
    return relativeDistance(spectrogram(found, length), spectrogram(expected, length));
  });
}

export const sameTokens: Check = (answer, expected) => {
  const longer = answer.length > expected.length ? answer : expected;
  const at = longer.findIndex((_, i) => answer[i]?.[0] !== expected[i]?.[0]);
  return at < 0 ? { isRight: true, text: "same tokens" } : { isRight: false, text: `token ${at + 1} differs` };
};
