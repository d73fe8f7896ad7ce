import { describe, expect, it } from "vitest";
import { tensorOf } from "../../src/tensor/index.ts";
import { errorOf, floats, int64s, runOp } from "../support/operators.ts";

const strings = (values, dims = [values.length]) => tensorOf("string", dims, values);

describe("strings", () => {
  it("are joined with broadcasting", async () => {
    const outputs = await runOp("StringConcat", [strings(["a", "b"], [2, 1]), strings(["é", ""])]);
    expect(outputs).toEqual([strings(["aé", "a", "bé", "b"], [2, 2])]);
  });

  it("are split at a delimiter or at runs of spaces, and padded", async () => {
    const split = (values, attributes) => runOp("StringSplit", [strings(values)], attributes, { outputs: 2 });
    expect(await split(["a--b-c", "d"], { delimiter: "-", maxsplit: 2 })).toEqual([
      strings(["a", "", "b-c", "d", "", ""], [2, 3]),
      int64s([3, 1]),
    ]);
    expect(await split(["  a  b c", " "], { maxsplit: 1 })).toEqual([
      strings(["a", "b c", "", ""], [2, 2]),
      int64s([2, 0]),
    ]);
  });

  it("lose their stopwords, and leave one empty string when all go", async () => {
    const attributes = { stopwords: ["THE"], case_change_action: "UPPER" };
    const normalize = (input, more) => runOp("StringNormalizer", [input], { ...attributes, ...more });
    expect(await normalize(strings(["the", "été"]))).toEqual([strings(["ÉTÉ"])]);
    expect(await normalize(strings(["the", "THE"]), { is_case_sensitive: 1 })).toEqual([strings(["THE"])]);
    expect(await normalize(strings(["The"], [1, 1]))).toEqual([strings([""], [1, 1])]);
  });
});

describe("RegexFullMatch", () => {
  const matches = async (pattern, ...values) => [
    ...(await runOp("RegexFullMatch", [strings(values)], { pattern }))[0].data,
  ];

  it("matches whole strings, in RE2's syntax", async () => {
    expect(await matches("a|ab", "ab", "abc", "a\n")).toEqual([1, 0, 0]);
    expect(await matches("(?i)[[:alpha:]]\\pN", "Q٣", "1q")).toEqual([1, 0]);
  });

  it("answers where backtracking would never end", async () => {
    expect(await matches("(a+)+", `${"a".repeat(200)}b`)).toEqual([0]);
  });

  it("names a pattern that is not valid", async () => {
    expect((await errorOf(() => matches("(a", "a"))).message).toContain('the pattern "(a" is not valid');
  });
});

describe("TfIdfVectorizer", () => {
  const attributes = {
    mode: "TF",
    min_gram_length: 1,
    max_gram_length: 2,
    max_skip_count: 1,
    pool_strings: ["a", "b", "a", "b"],
    ngram_counts: [0, 2],
    ngram_indexes: [1, 0, 2],
  };
  const vectorize = (more) => runOp("TfIdfVectorizer", [strings([..."aabxxb"], [2, 3])], { ...attributes, ...more });

  it("counts single tokens once, and pairs at each skip", async () => {
    expect(await vectorize({})).toEqual([floats([2, 3], [1, 2, 2, 1, 0, 0])]);
  });

  it("weighs each column", async () => {
    expect(await vectorize({ mode: "TFIDF", weights: [3, 5, 7] })).toEqual([floats([2, 3], [3, 10, 14, 3, 0, 0])]);
    expect(await vectorize({ mode: "IDF", weights: [3, 5, 7] })).toEqual([floats([2, 3], [3, 5, 7, 3, 0, 0])]);
  });

  it("refuses a pool that does not divide into its n-grams", async () => {
    expect((await errorOf(() => vectorize({ ngram_counts: [0, 1] }))).message).toContain(
      "the 2-grams the items 1 to 4",
    );
  });
});

describe("Tokenizer", () => {
  const tokenize = async (values, attributes) =>
    (
      await runOp("com.microsoft.Tokenizer", [strings(values)], {
        mark: 0,
        mincharnum: 1,
        pad_value: "#",
        ...attributes,
      })
    )[0];

  it("takes the longest matches that are long enough", async () => {
    const tokens = await tokenize(["ab, c def", ""], { tokenexp: "[a-z]|[a-z]+", mincharnum: 2 });
    expect(tokens).toEqual(strings(["ab", "def", "#", "#"], [2, 2]));
  });

  it("splits at each separator, or into characters, and marks the ends", async () => {
    expect(await tokenize(["a;b  c"], { separators: [" ", ";"] })).toEqual(strings(["a", "b", "c"], [1, 3]));
    expect(await tokenize(["é😀"], { separators: [""], mark: 1 })).toEqual(
      strings(["\x02", "é", "😀", "\x03"], [1, 4]),
    );
  });
});
