import { fail, quote } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import { type DType, isTensor, type Scalar, type Tensor, tensorOf, toNumbers, type Value } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { ofLength, parsedOnce } from "../parsed.ts";
import type { Slots } from "../strided.ts";
import { mapElements } from "./features.kernel.ts";
import { defaultValue, labelTableOf } from "./label-table.ts";
import { categories, classLabels, vocabulary } from "./lists.ts";

/** The form in which a key is found among keys of `dtype`. A number finds an int64 by its whole part. */
function asKey(key: Scalar, dtype: DType): Scalar {
  if (dtype !== "int64") return typeof key === "bigint" ? Number(key) : key;
  return Number.isFinite(key) ? BigInt(Math.trunc(Number(key))) : key;
}

/** Finds the position of a key, the last if it comes twice. */
function indexer({ dtype, data }: Tensor): (key: Scalar) => number | undefined {
  const positions = new Map(Array.from(data as ArrayLike<Scalar>, (key, i) => [key, i]));
  return (key) => positions.get(asKey(key, dtype));
}

function translator(attributes: Attributes, keys: Tensor, values: Tensor): (key: Scalar) => Scalar {
  const [indexOf, fallback] = [indexer(keys), defaultValue(attributes, values.dtype)];
  return (key) => values.data[indexOf(key) ?? -1] ?? fallback;
}

/** CategoryMapper, and the first LabelEncoder, turn strings into integers and integers into strings. */
const twoWayTranslatorOf = parsedOnce(({ op, attributes }) => {
  const strings = attributes.strings(op === "LabelEncoder" ? "classes_strings" : "cats_strings");
  const integers = op === "LabelEncoder" ? range(strings.length) : attributes.required("cats_int64s", "ints");
  const names = tensorOf("string", [strings.length], strings);
  const codes = tensorOf("int64", names.dims, ofLength(integers, "cats_int64s", strings.length));
  const [encode, decode] = [translator(attributes, names, codes), translator(attributes, codes, names)];
  return (key: Scalar) => (typeof key === "string" ? encode(key) : decode(key));
});

export function categoryMapper(node: KernelContext): Tensor[] {
  return mapElements(node, twoWayTranslatorOf(node));
}

export function labelEncoder(node: KernelContext): Tensor[] {
  if (node.opset < 2) return categoryMapper(node);
  const { keyDType, values, fallback } = labelTableOf(node);
  return mapElements(node, (key: Scalar) => values.get(asKey(key, keyDType)) ?? fallback);
}

const categoryIndexerOf = parsedOnce(({ attributes }) => indexer(categories(attributes).read()));

export function oneHotEncoder(node: KernelContext): Tensor[] {
  const [{ data }, output, indexOf] = [node.tensor(0), node.output(0), categoryIndexerOf(node)];
  const width = output.dims[output.dims.length - 1];
  for (let i = 0; i < data.length; i++) {
    const index = indexOf(data[i]);
    if (index !== undefined) output.data[i * width + index] = 1;
    else if (!node.attributes.flag("zeros")) {
      fail("IndexOutOfRange", `${quote(String(data[i]))} is not one of its ${width} categories.`);
    }
  }
  return [output];
}

function entriesOf(value: Value | undefined): [Scalar, Scalar][] {
  if (!(value instanceof Map)) return fail("InvalidDType", "its input 0 is not a map.");
  return Array.from(value, ([key, item]) => {
    if (typeof item !== "object") return [key, item];
    if (isTensor(item) && item.data.length === 1) return [key, item.data[0]];
    return fail("InvalidDType", `its map holds more than a scalar at ${quote(String(key))}.`);
  });
}

/** Stores one of a map's items, which may be of any scalar type. */
function store(output: Tensor, index: number, item: Scalar): void {
  const slots: Slots = output.data;
  if (output.dtype === "string") {
    slots[index] = typeof item === "number" ? item.toFixed(6) : String(item);
    return;
  }
  const number = Number(item);
  if (!Number.isFinite(number) && (typeof item === "string" || output.dtype === "int64")) {
    fail("InvalidDType", `its map holds ${quote(String(item))}, which does not convert to ${output.dtype}.`);
  }
  slots[index] = output.dtype !== "int64" ? number : typeof item === "bigint" ? item : BigInt(Math.trunc(number));
}

const wordIndexerOf = parsedOnce(({ attributes }) => indexer(vocabulary(attributes).read()));

export function dictVectorizer(node: KernelContext): Tensor[] {
  const [output, indexOf] = [node.output(0), wordIndexerOf(node)];
  for (const [key, item] of entriesOf(node.inputs[0])) {
    const index = indexOf(key);
    if (index !== undefined) store(output, index, item);
  }
  return [output];
}

export function castMap(node: KernelContext): Tensor[] {
  const entries = entriesOf(node.inputs[0]).sort(([a], [b]) => (a < b ? -1 : 1));
  const isSparse = node.attributes.string("map_form") === "SPARSE";
  const output = node.output(0, isSparse ? undefined : [1, entries.length]);
  if (output.dtype === "string") (output.data as string[]).fill("0.f");
  entries.forEach(([key, item], i) => {
    const index = isSparse ? Number(key) : i;
    if (!(index >= 0)) fail("IndexOutOfRange", `its map has the key ${quote(String(key))}, expected a position.`);
    if (index < output.data.length) store(output, index, item);
  });
  return [output];
}

const labelsOf = parsedOnce(({ attributes }) => [...(classLabels(attributes).read().data as string[] | BigInt64Array)]);

export function zipMap(node: KernelContext): Value[] {
  const [scores, labels] = [toNumbers(node.tensor(0)), labelsOf(node)];
  const rows = range(scores.length / labels.length);
  return [rows.map((row) => new Map(labels.map((label, i) => [label, scores[row * labels.length + i]])))];
}
