import type { Kernels } from "../definition.ts";
import { regexFullMatch, stringConcat, stringNormalizer, stringSplit } from "./strings.kernel.ts";
import { tfIdfVectorizer } from "./tf-idf.kernel.ts";
import { tokenizer } from "./tokenizer.kernel.ts";

export const kernels: Kernels = {
  RegexFullMatch: regexFullMatch,
  StringConcat: stringConcat,
  StringNormalizer: stringNormalizer,
  StringSplit: stringSplit,
  TfIdfVectorizer: tfIdfVectorizer,
  Tokenizer: tokenizer,
};
