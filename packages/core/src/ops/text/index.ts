import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import { type Dims, formatDims } from "../../tensor/index.ts";
import type { OperatorFamily, RuleContext } from "../definition.ts";
import { broadcastDims, expectDim, mismatch } from "../dims.ts";

/** The dims before the last, of an input that is a list or a batch of lists. */
function batchDims(node: RuleContext): Dims | undefined {
  const { name, dims } = node.input(0);
  if (dims !== null && dims.length > 2) mismatch(`${quote(name)} is ${formatDims(dims)}, expected rank 1 or 2.`);
  return dims?.slice(0, -1);
}

function stringNormalizerRule(node: RuleContext): Fact[] {
  const batch = batchDims(node)?.map(() => expectDim(node.input(0), 0, 1));
  const size = node.input(0).dims?.at(-1);
  const keepsAll = node.attributes.strings("stopwords", []).length === 0 && typeof size === "number";
  return [tensorFact("string", batch ? [...batch, keepsAll ? Math.max(size, 1) : null] : null)];
}

function stringSplitRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  return [tensorFact("string", dims && [...dims, null]), tensorFact("int64", dims)];
}

function tfIdfRule(node: RuleContext): Fact[] {
  const batch = batchDims(node);
  const width = node.attributes.ints("ngram_indexes").reduce((most, index) => Math.max(most, index + 1), 0);
  return [tensorFact("float32", batch ? [...batch, width] : null)];
}

function tokenizerRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  batchDims(node);
  return [tensorFact("string", dims && [...dims, null])];
}

export const text: OperatorFamily = {
  domain: "",
  operators: {
    RegexFullMatch: (node) => [tensorFact("bool", node.input(0).dims)],
    StringConcat: (node) => [tensorFact("string", broadcastDims(node.input(0).dims, node.input(1).dims))],
    StringNormalizer: stringNormalizerRule,
    StringSplit: stringSplitRule,
    TfIdfVectorizer: tfIdfRule,
  },
  kernels: () => import("./kernels.ts"),
};

/** What scikit-learn's text vectorizers are exported with. */
export const microsoftText: OperatorFamily = {
  domain: "com.microsoft",
  operators: { Tokenizer: tokenizerRule },
  kernels: () => import("./kernels.ts"),
};
