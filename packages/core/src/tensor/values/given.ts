import { fail, quote, suggestNames } from "../../errors/index.ts";

/** For messages: what a caller gave, in a few words. */
export function describeGiven(given: unknown): string {
  if (typeof given === "string") return `the string ${quote(given)}`;
  if (typeof given === "bigint") return `${given}n`;
  if (typeof given === "function") return "a function";
  if (typeof given !== "object" || given === null) return String(given);
  const kind = Object.prototype.toString.call(given).slice("[object ".length, -1);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind === "Object" || kind === "Array" ? kind.toLowerCase() : kind}`;
}

/** Refuses a misspelt key, which would otherwise do nothing. `problem` comes before it in the message. */
export function checkKeys(given: object, known: readonly string[], problem: string): void {
  const stray = Object.entries(given).find(([key, value]) => value !== undefined && !known.includes(key))?.[0];
  if (stray !== undefined) fail("StdError", `${problem} ${quote(stray)}. ${suggestNames(stray, known, known.length)}`);
}
