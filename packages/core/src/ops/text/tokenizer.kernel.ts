import { RE2JS } from "re2js";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { positiveInt } from "../operand-checks.ts";
import { parsedOnce } from "../parsed.ts";
import { compilePattern, paddedRows, stringsOf } from "./strings.kernel.ts";

const START_OF_TEXT = "\x02";
const END_OF_TEXT = "\x03";

function matchesIn(text: string, pattern: RE2JS): string[] {
  const matches: string[] = [];
  for (const matcher = pattern.matcher(text); matcher.find(); )
    matches.push(text.slice(matcher.start(), matcher.end()));
  return matches;
}

const splitterOf = parsedOnce(({ attributes }): ((text: string) => string[]) => {
  const compile = (pattern: string): RE2JS => compilePattern(pattern, RE2JS.LONGEST_MATCH);
  const separators = attributes.strings("separators", []);
  if (separators.length === 1 && separators[0] === "") return (text) => [...text];
  if (separators.length === 0) {
    const token = compile(attributes.string("tokenexp"));
    return (text) => matchesIn(text, token);
  }
  const patterns = separators.map(compile);
  return (text) => patterns.reduce((pieces, pattern) => pieces.flatMap((piece) => pattern.split(piece)), [text]);
});

export function tokenizer(node: KernelContext): Tensor[] {
  const [split, shortest] = [splitterOf(node), positiveInt(node.attributes, "mincharnum")];
  const rows = stringsOf(node.tensor(0)).map((text) => {
    const tokens = split(text).filter((token) => [...token].length >= shortest);
    return node.attributes.flag("mark") ? [START_OF_TEXT, ...tokens, END_OF_TEXT] : tokens;
  });
  return [paddedRows(node, rows, node.attributes.string("pad_value"))];
}
