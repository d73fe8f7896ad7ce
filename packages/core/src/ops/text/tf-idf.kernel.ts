import { elementCount, type Scalar, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { badAttribute } from "../dims.ts";
import { positiveInt } from "../operand-checks.ts";
import { ofLength, parsedOnce } from "../parsed.ts";
import { numberData } from "../strided.ts";

/** The n-grams that start with one run of tokens. */
interface Trie {
  /** The output column of the n-gram that ends here. */
  column?: number;
  readonly next: Map<string, Trie>;
}

/** The pool lists all 1-grams, then all 2-grams and so on, and `ngram_counts` says where each length starts. */
const poolOf = parsedOnce(({ attributes }): Trie => {
  const strings = attributes.strings("pool_strings", []);
  const pool = strings.length > 0 ? strings : attributes.required("pool_int64s", "ints").map(String);
  const [starts, columns] = [attributes.ints("ngram_counts"), attributes.ints("ngram_indexes")];
  if (columns.some((column) => column < 0)) badAttribute('the attribute "ngram_indexes" holds a negative index.');
  const root: Trie = { next: new Map() };
  let count = 0;
  starts.forEach((start, level) => {
    const [length, end] = [level + 1, starts[level + 1] ?? pool.length];
    if (start < 0 || end < start || end > pool.length || (end - start) % length !== 0) {
      badAttribute(
        `"ngram_counts" gives the ${length}-grams the items ${start} to ${end} of a pool of ${pool.length}.`,
      );
    }
    for (let at = start; at < end; at += length) {
      let trie = root;
      for (const token of pool.slice(at, at + length)) {
        const child = trie.next.get(token) ?? { next: new Map() };
        trie.next.set(token, child);
        trie = child;
      }
      trie.column = columns[count++];
    }
  });
  ofLength(columns, "ngram_indexes", count);
  return root;
});

function countNgrams(node: KernelContext, tokens: readonly string[], counts: Tensor, offset: number): void {
  const root = poolOf(node);
  const [least, most] = ["min_gram_length", "max_gram_length"].map((name) => positiveInt(node.attributes, name));
  const widestStep = Math.min(node.attributes.int("max_skip_count") + 1, tokens.length);
  for (let step = 1; step <= widestStep; step++) {
    // A single token is the same at every step, so it counts only once.
    const shortest = step === 1 ? least : Math.max(least, 2);
    for (let start = 0; start < tokens.length; start++) {
      let trie: Trie | undefined = root;
      for (let length = 1, at = start; trie && length <= most && at < tokens.length; length++, at += step) {
        trie = trie.next.get(tokens[at]);
        if (trie?.column !== undefined && length >= shortest) numberData(counts)[offset + trie.column]++;
      }
    }
  }
}

export function tfIdfVectorizer(node: KernelContext): Tensor[] {
  const [{ dims, data }, output] = [node.tensor(0), node.output(0)];
  const [rows, length, width] = [elementCount(dims.slice(0, -1)), dims.at(-1) ?? 1, output.dims.at(-1) ?? 0];
  const tokens = Array.from(data as ArrayLike<Scalar>, String);
  for (let row = 0; row < rows; row++) {
    countNgrams(node, tokens.slice(row * length, (row + 1) * length), output, row * width);
  }
  const mode = node.attributes.choice("mode", ["TF", "IDF", "TFIDF"]);
  if (mode === "TF") return [output];
  const [values, weights] = [numberData(output), node.attributes.floats("weights", [])];
  for (let i = 0; i < values.length; i++) {
    values[i] = (mode === "IDF" ? Math.min(values[i], 1) : values[i]) * (weights[i % width] ?? 1);
  }
  return [output];
}
