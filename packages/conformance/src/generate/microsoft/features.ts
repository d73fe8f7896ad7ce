import { type DType, elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { Generator, Sketch } from "../sketch.ts";
import { flag, microsoft } from "./parts.ts";

export function cDist(s: Sketch): readonly GraphValue[] {
  const [dtype, features] = [s.random.pick(["float32", "float64"]), 2 + s.random.size(20)];
  const inputs = [s.input(dtype, [s.random.size(), features]), s.operand(dtype, [s.random.size(), features])];
  return microsoft(s, "CDist", inputs, { metric: s.random.pick([undefined, "sqeuclidean", "euclidean"]) });
}

const CHARACTERS = [..."aabbc  ,;1é語😀"];

function texts(s: Sketch, dims: readonly number[]): GraphValue {
  const text = (): string => range(s.random.int(0, 12)).reduce((start) => start + s.random.pick(CHARACTERS), "");
  const strings = range(elementCount(dims)).map(text);
  return s.fed(() => tensorOf("string", dims, s.random.shuffle(strings)));
}

export function murmurHash(dtypes: readonly DType[]): Generator {
  return (s) => {
    const { random } = s;
    const [dtype, dims] = [random.pick(dtypes), random.dims(random.int(1, 2), 60)];
    const most = dtype.endsWith("64") ? 2 ** 52 : 2 ** 31 - 1;
    const x = dtype === "string" ? texts(s, dims) : s.input(dtype, dims, [dtype.startsWith("u") ? 0 : -most, most]);
    const seed = s.maybe(() => random.int(-(2 ** 31), 2 ** 32 - 1));
    return microsoft(s, "MurmurHash3", [x], { positive: flag(s), seed });
  };
}

export function tokenizer(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const splitting = random.pick([
    { separators: [" "] },
    { separators: [",", "[; ]+", "語"] },
    { separators: [""] },
    { tokenexp: "[a-cé]+" },
    { tokenexp: "a|ab|\\d" },
    { tokenexp: "ab|b[a-c ]+|😀*" },
  ]);
  const isByCharacter = splitting.separators?.[0] === "";
  const attributes = {
    ...splitting,
    mark: random.int(0, 1),
    mincharnum: isByCharacter ? 1 : random.int(1, 3),
    pad_value: "#",
  };
  return microsoft(s, "Tokenizer", [texts(s, random.ints(random.int(1, 2), 1, 4))], attributes);
}
