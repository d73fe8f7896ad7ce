// Parsers of options' values, in the form that commander takes.
import { quote } from "@sardonyx/core/kit";
import { suggestNames } from "@sardonyx/core/tooling";
import { InvalidArgumentError } from "commander";
import { misuse } from "./errors.ts";
import { extensionOf } from "./read/files.ts";

export function refuse(expected: string): never {
  throw new InvalidArgumentError(`Expected ${expected}.`);
}

export function repeated<Item>(parse: (text: string) => readonly Item[]): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, ...parse(text)];
}

export const texts: (text: string, earlier?: string[]) => string[] = repeated((text) => [text]);

export function count(text: string): number {
  return /^\d{1,15}$/.test(text) && Number(text) > 0 ? Number(text) : refuse("a whole number above 0");
}

/** Also takes a fraction, such as `1/255`. */
export function number(text: string): number {
  const [top, bottom = 1, extra] = text.split("/").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  return Number.isFinite(top / bottom) && extra === undefined ? top / bottom : refuse("a number");
}

export function amount(text: string): number {
  return number(text) >= 0 ? number(text) : refuse("a number that is not negative");
}

export function numbers(text: string): number[] {
  return text.split(",").map(number);
}

/** `batch=1,length=128`. */
export function namedSizes(text: string): [string, number][] {
  const pairs = Array.from(text.matchAll(/(.+?)=(\d{1,15})(?:,|$)/gsy));
  if (pairs.map(([whole]) => whole).join("") !== text || text === "") refuse("name=number, as in batch=1");
  return pairs.map(([, name, size]) => [name, Number(size)]);
}

/** Splits `name=rest` after the longest of `names` that fits, since a name may hold an equals sign too. */
export function splitAssignment(text: string, names: { has(name: string): boolean }): [string, string] | undefined {
  for (let at = text.lastIndexOf("="); at > 0; at = text.lastIndexOf("=", at - 1)) {
    if (names.has(text.slice(0, at))) return [text.slice(0, at), text.slice(at + 1)];
  }
  return undefined;
}

/** `what` says what the name should be, as in `an input`. */
export function misnamed(text: string, what: string, names: Iterable<string>): never {
  const [name] = text.split("=");
  return misuse(`${quote(name)} is not ${what} of the model. ${suggestNames(name, names)}`);
}

export function pathEndingIn(extensions: readonly string[]): (path: string) => string {
  return (path) =>
    extensions.includes(extensionOf(path)) ? path : refuse(`a name that ends in ${extensions.join(", ")}`);
}
