import { quote } from "../../errors/index.ts";
import { type Attributes, type Fact, tensorFact } from "../../graph/index.ts";
import { type Dim, type DType, dtypeFromCode, dtypeInfo, elementCount, formatDims } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { badAttribute, expectDim, mismatch, resolveAxis } from "../dims.ts";
import { checkDims, checkOneElement, positiveInt } from "../operand-checks.ts";

/** `size` codes are the digits of one number in base `radix`, which takes `width` bits. */
export interface Grouping {
  readonly radix: number;
  readonly size: number;
  readonly width: number;
}

export function groupingOf(attributes: Attributes): Grouping {
  const hasBits = attributes.has("bits");
  if (["radix", "group_size"].some((name) => attributes.has(name) === hasBits)) {
    badAttribute('it takes either "bits", or both "radix" and "group_size".');
  }
  const radix = hasBits ? 2 ** attributes.int("bits") : attributes.int("radix");
  const size = positiveInt(attributes, "group_size", 1);
  if (radix < 2 || radix > 256) badAttribute(`its codes have ${radix} values, expected 2 to 256.`);
  const count = BigInt(radix) ** BigInt(Math.min(size, 63));
  if (count >= 2n ** 63n) badAttribute(`${size} codes of ${radix} values do not fit in an int64.`);
  return { radix, size, width: (count - 1n).toString(2).length };
}

function wordCount({ size, width }: Grouping, codes: Dim, word: DType | null): Dim {
  if (typeof codes !== "number" || word === null) return null;
  return Math.ceil((Math.ceil(codes / size) * width) / dtypeInfo[word].bits);
}

function statedDType(attributes: Attributes, name: string, allowed: readonly DType[]): DType {
  const dtype = dtypeFromCode(attributes.int(name));
  if (allowed.includes(dtype)) return dtype;
  return badAttribute(`the attribute ${quote(name)} is ${dtype}, expected one of ${allowed.join(", ")}.`);
}

export function packRule(node: RuleContext): Fact[] {
  const [{ dims }, grouping] = [node.input(0), groupingOf(node.attributes)];
  const word = statedDType(node.attributes, "output_type", ["uint8", "uint32"]);
  if (dims === null) return [tensorFact(word, null)];
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  return [tensorFact(word, dims.with(axis, wordCount(grouping, dims[axis], word)))];
}

export function unpackRule(node: RuleContext): Fact[] {
  const [x, grouping] = [node.input(0), groupingOf(node.attributes)];
  checkOneElement(node.input(1));
  const [count = null] = node.numbers(1) ?? node.elements(1) ?? [];
  if (typeof count === "number" && count < 0) mismatch(`its count is ${count}, expected 0 or more.`);
  if (x.dims === null) return [tensorFact("uint8", null)];
  const axis = resolveAxis(node.attributes.int("axis"), x.dims.length);
  expectDim(x, axis, wordCount(grouping, count, x.dtype), `for ${count} codes`);
  return [tensorFact("uint8", x.dims.with(axis, count))];
}

/** The elements and the bytes in one block of each of DequantizePacked's formats. */
export const packedBlocks = {
  "gguf:q1_0": [128, 18],
  "gguf:q2_0": [64, 18],
  "gguf:q4_0": [32, 18],
  "gguf:q4_1": [32, 20],
  "gguf:q5_0": [32, 22],
  "gguf:q5_1": [32, 24],
  "gguf:q8_0": [32, 34],
  "gguf:q8_1": [32, 36],
  "gguf:q2_k": [256, 84],
  "gguf:q3_k": [256, 110],
  "gguf:q4_k": [256, 144],
  "gguf:q5_k": [256, 176],
  "gguf:q6_k": [256, 210],
  "gguf:q8_k": [256, 292],
  "gguf:iq1_s": [256, 50],
  "gguf:iq1_m": [256, 56],
  "gguf:iq2_xxs": [256, 66],
  "gguf:iq2_xs": [256, 74],
  "gguf:iq2_s": [256, 82],
  "gguf:iq3_xxs": [256, 98],
  "gguf:iq3_s": [256, 110],
  "gguf:iq4_nl": [32, 18],
  "gguf:iq4_xs": [256, 136],
  "gguf:tq1_0": [256, 54],
  "gguf:tq2_0": [256, 66],
  "gguf:mxfp4": [32, 17],
  "gguf:nvfp4": [64, 36],
} as const;

export type PackedFormat = keyof typeof packedBlocks;

export function formatOf(attributes: Attributes): PackedFormat {
  return attributes.choice("format", Object.keys(packedBlocks) as PackedFormat[]);
}

export function dequantizePackedRule(node: RuleContext): Fact[] {
  const { attributes } = node;
  const [elements, bytes] = packedBlocks[formatOf(attributes)];
  const dims = attributes.ints("shape");
  if (dims.some((dim) => dim < 0) || dims[dims.length - 1] % elements !== 0) {
    badAttribute(`its shape is ${formatDims(dims)}, expected sizes that end in a multiple of ${elements}.`);
  }
  checkDims(node.input(0), [(elementCount(dims) / elements) * bytes]);
  return [tensorFact(statedDType(attributes, "output_dtype", ["float32", "float16", "bfloat16", "float64"]), dims)];
}
