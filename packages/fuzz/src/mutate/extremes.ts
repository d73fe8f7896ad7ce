import type { Random } from "@sardonyx/conformance";
import { type DType, dtypeInfo, type Scalar } from "@sardonyx/core/kit";

const SMALL = [0, 0, 1, 1, -1, -1, 2, -2, 3, 4, 5, 7, 8, 16, 33, -9, 100];
/** Either side of the sizes at which arrays, offsets and doubles give out. */
const POWERS = [8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 26, 28, 29, 30, 31, 31, 32, 32, 40, 53, 62, 63];
const FLOATS = [0, -0, 1, -1, 0.5, 1e-3, 1e-45, 300, 1e5, -1e5, 1e9, 3e38, -3e38, NaN, Infinity, -Infinity];

/** Text that means something to JavaScript, a terminal, a page or a spreadsheet. */
export const hostileTexts: readonly string[] = [
  "__proto__",
  "constructor",
  "toString",
  "then",
  "length",
  "0",
  "=1+1",
  '"); throw 1; //',
  "<script>alert(1)</script>",
  "a\u001b[2J\u0007\r\nb\u009b\u202e",
  "$& $1 \\",
  "\0",
];

/** What attributes of operators take, so that a change of one often leaves a valid model. */
const WORDS =
  "SAME_UPPER SAME_LOWER VALID NOTSET constant reflect edge wrap nearest linear cubic align_corners asymmetric tf_crop_and_resize half_pixel_symmetric not_larger not_smaller floor ceil max min add mul sum mean none reverse bidirectional Tanh Affine border reflection tanh CRD SOFTMAX PROBIT RBF BRANCH_EQ LEAF TFIDF circular gated_delta ii->i ...i,...j->...ij (a*)*".split(
    " ",
  );

export function extremeInteger(random: Random): bigint {
  if (random.chance(0.55)) return BigInt(random.pick(SMALL));
  const size = (1n << BigInt(random.pick(POWERS))) + BigInt(random.int(-1, 1));
  return BigInt.asIntN(64, random.chance(0.2) ? -size : size);
}

export function extremeFloat(random: Random): number {
  return random.pick(FLOATS);
}

export function extremeText(random: Random): string {
  return random.pick(random.chance(0.4) ? [...hostileTexts, ""] : WORDS);
}

export function extremeElement(random: Random, dtype: DType): Scalar {
  const { kind, bits } = dtypeInfo[dtype];
  if (kind === "string") return extremeText(random);
  if (kind === "float") return extremeFloat(random);
  if (kind === "bool") return random.int(0, 1);
  return (kind === "int" ? BigInt.asIntN : BigInt.asUintN)(bits, extremeInteger(random));
}
