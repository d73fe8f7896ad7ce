import { RE2JS } from "re2js";
import { messageOf, quote } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { badAttribute } from "../dims.ts";
import { parsedOnce } from "../parsed.ts";
import { broadcastStrides, copyStrided } from "../strided.ts";

export function stringsOf(tensor: Tensor): string[] {
  return tensor.data as string[];
}

/** ONNX's patterns are RE2's. RegExp reads some of them differently, and may take exponential time. */
export function compilePattern(pattern: string, flags = 0): RE2JS {
  try {
    return RE2JS.compile(pattern, flags);
  } catch (error) {
    return badAttribute(`the pattern ${quote(pattern)} is not valid in RE2's syntax: ${quote(messageOf(error))}.`);
  }
}

const patternOf = parsedOnce(({ attributes }) => compilePattern(attributes.string("pattern")));

export function regexFullMatch(node: KernelContext): Tensor[] {
  const [pattern, output] = [patternOf(node), node.output(0)];
  for (const [i, text] of stringsOf(node.tensor(0)).entries()) output.data[i] = Number(pattern.matches(text));
  return [output];
}

export function stringConcat(node: KernelContext): Tensor[] {
  const [output, ends] = [node.tensor(0), node.tensor(1)].map((input) => {
    const expanded = node.output(0);
    return copyStrided(input, broadcastStrides(input.dims, expanded.dims.length), 0, expanded);
  });
  for (const [i, end] of stringsOf(ends).entries()) stringsOf(output)[i] += end;
  return [output];
}

const CASE_CHANGES = {
  NONE: (text: string): string => text,
  LOWER: (text: string): string => text.toLowerCase(),
  UPPER: (text: string): string => text.toUpperCase(),
};

/** Cases change by Unicode's default mapping whatever the locale, so that a model answers alike everywhere. */
export function stringNormalizer(node: KernelContext): Tensor[] {
  const { attributes } = node;
  const change = CASE_CHANGES[attributes.choice("case_change_action", ["NONE", "LOWER", "UPPER"])];
  const fold = attributes.flag("is_case_sensitive") ? CASE_CHANGES.NONE : CASE_CHANGES.LOWER;
  const stopwords = new Set(attributes.strings("stopwords", []).map(fold));
  const kept = stringsOf(node.tensor(0)).filter((word) => !stopwords.has(fold(word)));
  const data = kept.length === 0 ? [""] : kept.map(change);
  return [{ dtype: "string", dims: [...node.tensor(0).dims.slice(0, -1), data.length], data }];
}

/** The first output, with a new last axis that holds the pieces of each string of the input. */
export function paddedRows(node: KernelContext, rows: readonly (readonly string[])[], padding: string): Tensor {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const output = node.output(0, [...node.tensor(0).dims, width]);
  for (let i = 0; i < output.data.length; i++) output.data[i] = rows[Math.floor(i / width)][i % width] ?? padding;
  return output;
}

function splitAtDelimiter(text: string, delimiter: string, most: number): string[] {
  if (text === "") return [];
  const pieces = text.split(delimiter);
  return pieces.length > most ? [...pieces.slice(0, most), pieces.slice(most).join(delimiter)] : pieces;
}

function splitAtSpaces(text: string, most: number): string[] {
  const words = [...text.matchAll(/\S+/g)];
  const pieces = words.slice(0, most).map(([word]) => word);
  return words.length > most ? [...pieces, text.slice(words[most].index).trimEnd()] : pieces;
}

export function stringSplit(node: KernelContext): Tensor[] {
  const [delimiter, limit] = [node.attributes.string("delimiter", ""), node.attributes.int("maxsplit", -1)];
  const most = limit < 0 ? Number.POSITIVE_INFINITY : limit;
  const rows = stringsOf(node.tensor(0)).map((text) =>
    delimiter === "" ? splitAtSpaces(text, most) : splitAtDelimiter(text, delimiter, most),
  );
  const counts = node.output(1);
  for (const [i, { length }] of rows.entries()) counts.data[i] = BigInt(length);
  return [paddedRows(node, rows, ""), counts];
}
