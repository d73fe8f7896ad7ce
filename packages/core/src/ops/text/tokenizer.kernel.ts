import { RE2JS } from "re2js";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { positiveInt } from "../operand-checks.ts";
import { parsedOnce } from "../parsed.ts";
import { compilePattern, paddedRows, stringsOf } from "./strings.kernel.ts";

const START_OF_TEXT = "\x02";
const END_OF_TEXT = "\x03";

const lengthOf = (token: string): number => [...token].length;

/** A match that is too short gives up only its first character, so a longer one may begin inside it. */
function matchesIn(text: string, pattern: RE2JS, shortest: number): string[] {
  const [matches, matcher] = [[] as string[], pattern.matcher(text)];
  for (let from = 0; from < text.length && matcher.find(from); ) {
    const [start, end] = [matcher.start(), matcher.end()];
    const match = text.slice(start, end);
    const isKept = lengthOf(match) >= shortest;
    if (isKept) matches.push(match);
    from = isKept ? end : start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
  }
  return matches;
}

const splitterOf = parsedOnce(({ attributes }): ((text: string) => string[]) => {
  const compile = (pattern: string): RE2JS => compilePattern(pattern, RE2JS.LONGEST_MATCH);
  const separators = attributes.strings("separators", []);
  if (separators.length === 1 && separators[0] === "") return (text) => [...text];
  if (separators.length === 0) {
    const token = compile(attributes.string("tokenexp"));
    return (text) => matchesIn(text, token, attributes.int("mincharnum"));
  }
  const patterns = separators.map(compile);
  return (text) => patterns.reduce((pieces, pattern) => pieces.flatMap((piece) => pattern.split(piece)), [text]);
});

export function tokenizer(node: KernelContext): Tensor[] {
  const [split, shortest] = [splitterOf(node), positiveInt(node.attributes, "mincharnum")];
  const tokens = stringsOf(node.tensor(0)).map((text) => split(text).filter((token) => lengthOf(token) >= shortest));
  // As in onnxruntime, texts that have no token between them get no marks either.
  const isMarked = node.attributes.flag("mark") && tokens.some(({ length }) => length > 0);
  const rows = isMarked ? tokens.map((row) => [START_OF_TEXT, ...row, END_OF_TEXT]) : tokens;
  return [paddedRows(node, rows, node.attributes.string("pad_value"))];
}
