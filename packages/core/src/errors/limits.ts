import { fail } from "./error.ts";
import { quote, suggestNames } from "./names.ts";

/** Bounds on what a model may ask for. Each is checked before the work or the allocation that it guards. */
export interface Limits {
  /** Bytes of one model file, without its external data. */
  readonly fileBytes: number;
  /** Nodes in a model, those of subgraphs and functions included. */
  readonly nodes: number;
  /** Messages and strings in a model file, each of which becomes an object. Four numbers of a list count as one. */
  readonly fields: number;
  /** Dimensions of one tensor. */
  readonly rank: number;
  /** Depth of subgraphs within subgraphs, and of calls within functions. */
  readonly nesting: number;
  /** Nodes made by expanding a model's functions. */
  readonly functionExpansion: number;
  /** Bytes of one tensor in memory. */
  readonly tensorBytes: number;
  /** Bytes of all the working tensors that are alive at one moment of a run. */
  readonly arenaBytes: number;
  /** Iterations of all the loops in one run. */
  readonly loopTrips: number;
}

export const defaultLimits: Limits = {
  fileBytes: 2 ** 31,
  nodes: 1_000_000,
  fields: 20_000_000,
  rank: 32,
  nesting: 32,
  functionExpansion: 1_000_000,
  tensorBytes: 2 ** 32,
  arenaBytes: 2 ** 33,
  loopTrips: 10_000_000,
};

export function resolveLimits(overrides: Partial<Limits> | undefined, base: Limits = defaultLimits): Limits {
  if (overrides === undefined) return base;
  const given = Object.entries(overrides).filter(([, bound]) => bound !== undefined);
  for (const [name, bound] of given) {
    if (!Object.hasOwn(defaultLimits, name)) {
      fail("StdError", `There is no limit ${quote(name)}. ${suggestNames(name, Object.keys(defaultLimits))}`);
    }
    if (typeof bound !== "number" || !(bound >= 0)) {
      fail("StdError", `limits.${name} must be a number that is not negative, but is ${String(bound)}.`);
    }
  }
  return { ...base, ...Object.fromEntries(given) };
}

/** `what` names the amount, as in `the size in bytes of "x"`. */
export function checkLimit(limits: Limits, name: keyof Limits, amount: number, what: string): void {
  if (amount <= limits[name]) return;
  fail("LimitExceeded", `${what} is ${amount}, over the limit of ${limits[name]}. Raise limits.${name} to allow it.`);
}
