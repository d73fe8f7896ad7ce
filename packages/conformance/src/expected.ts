import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { repository } from "./cases.ts";
import { type CaseResult, type Status, statuses } from "./run-case.ts";

/** What a backend is known to do. A case that is not among the shortfalls is expected to pass. */
export interface Expected {
  /** The suites that have been recorded whole. */
  readonly suites: ReadonlySet<string>;
  readonly shortfalls: ReadonlyMap<string, Status>;
}

type Stored = { version: number; suites: string[] } & Partial<Record<Status, string[]>>;

const VERSION = 1;
const FOLDER = join(repository, "packages/conformance/expected");
const SEVERITY: Readonly<Record<Status, number>> = { passed: 0, refused: 1, crashed: 2, wrong: 3 };

/** What a backend does in a page is listed apart, as `<backend>.browser`. */
export function expectedPath(backend: string, inBrowser = false): string {
  return join(FOLDER, `${backend}${inBrowser ? ".browser" : ""}.json`);
}

/** `reference` comes first, as the others are measured against it. */
export function recordedBackends(): string[] {
  return [...new Set(["reference", ...readdirSync(FOLDER).map((file) => basename(file, ".json"))])];
}

export function readExpected(path: string): Expected {
  if (!existsSync(path)) return { suites: new Set(), shortfalls: new Map() };
  const stored: Stored = JSON.parse(readFileSync(path, "utf8"));
  if (stored.version !== VERSION) throw new Error(`${path} has the version ${stored.version}, expected ${VERSION}.`);
  const entries = statuses.flatMap((status) => (stored[status] ?? []).map((name) => [name, status] as const));
  return { suites: new Set(stored.suites), shortfalls: new Map(entries) };
}

export function writeExpected(path: string, { suites, shortfalls }: Expected): void {
  const stored: Stored = { version: VERSION, suites: [...suites].sort() };
  for (const name of [...shortfalls.keys()].sort()) {
    const status = shortfalls.get(name) ?? "passed";
    stored[status] = [...(stored[status] ?? []), name];
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(stored, undefined, 2)}\n`);
}

/** `expected` with these results in place of its own. What was not run stays as it is. */
export function withResults(
  expected: Expected,
  results: readonly CaseResult[],
  wholeSuites: readonly string[],
): Expected {
  // A whole suite may have lost cases since it was recorded.
  const shortfalls = new Map([...expected.shortfalls].filter(([name]) => !wholeSuites.includes(name.split("/")[0])));
  for (const { name, status } of results) {
    if (status === "passed") shortfalls.delete(name);
    else shortfalls.set(name, status);
  }
  return { suites: new Set([...expected.suites, ...wholeSuites]), shortfalls };
}

/** Positive when a result is worse than expected, and negative when it is better. A wrong answer is the worst. */
export function changeFrom({ shortfalls }: Expected, { name, status }: CaseResult): number {
  return SEVERITY[status] - SEVERITY[shortfalls.get(name) ?? "passed"];
}

export function worseThanRecorded(backend: string, results: readonly CaseResult[]): CaseResult[] {
  const expected = readExpected(expectedPath(backend));
  return results.filter((result) => changeFrom(expected, result) > 0);
}
