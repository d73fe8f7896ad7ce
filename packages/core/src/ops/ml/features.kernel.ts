import { fail } from "../../errors/index.ts";
import { isInteger, type Scalar, type Tensor, toNumbers } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { ofLength } from "../parsed.ts";
import { numberData, type Slots } from "../strided.ts";
import { featureRows } from "./predict.kernel.ts";

/** Fills the first output with a function of each element of the first input. */
export function mapElements(node: KernelContext, convert: (value: Scalar, index: number) => Scalar): Tensor[] {
  const [{ data }, output] = [node.tensor(0), node.output(0)];
  const slots: Slots = output.data;
  for (let i = 0; i < data.length; i++) slots[i] = convert(data[i], i);
  return [output];
}

export function arrayFeatureExtractor(node: KernelContext): Tensor[] {
  const [{ dims, data }, indices, output] = [node.tensor(0), toNumbers(node.tensor(1)), node.output(0)];
  const width = dims[dims.length - 1];
  const outside = indices.find((index) => index < 0 || index >= width);
  if (outside !== undefined) fail("IndexOutOfRange", `the index ${outside} is outside a row of ${width} features.`);
  const slots: Slots = output.data;
  for (let i = 0; i < slots.length; i++) {
    slots[i] = data[Math.floor(i / indices.length) * width + indices[i % indices.length]];
  }
  return [output];
}

export function binarizer(node: KernelContext): Tensor[] {
  const threshold = node.attributes.float("threshold");
  return mapElements(node, (x) => (typeof x === "bigint" ? BigInt(x > threshold) : Number(Number(x) > threshold)));
}

/** Reads, for an element of the input, the item of a list that has one for each feature or one for all. */
function byFeature<Item>(node: KernelContext, name: string, list: readonly Item[]): (index: number) => Item {
  const { dims } = node.tensor(0);
  ofLength(list, name, 1, dims[dims.length > 1 ? 1 : 0] ?? 1);
  return (index) => list[index % list.length];
}

export function scaler(node: KernelContext): Tensor[] {
  const offset = byFeature(node, "offset", node.attributes.floats("offset", [0]));
  const scale = byFeature(node, "scale", node.attributes.floats("scale", [1]));
  // Rounded at each step as float32 arithmetic is, since a tree that follows may split on the last bit.
  const round = node.tensor(0).dtype === "float64" ? Number : Math.fround;
  return mapElements(node, (x, i) => round(Number(x) - offset(i)) * scale(i));
}

export function imputer(node: KernelContext): Tensor[] {
  const { attributes } = node;
  if (isInteger(node.tensor(0).dtype)) {
    const missing = BigInt(attributes.required("replaced_value_int64", "int"));
    const fill = byFeature(node, "imputed_value_int64s", attributes.required("imputed_value_int64s", "ints"));
    return mapElements(node, (x, i) =>
      BigInt(x) !== missing ? x : (typeof x === "bigint" ? BigInt : Number)(fill(i)),
    );
  }
  const missing = attributes.float("replaced_value_float");
  const fill = byFeature(node, "imputed_value_floats", attributes.floats("imputed_value_floats"));
  return mapElements(node, (x, i) => (x === missing || Object.is(x, missing) ? fill(i) : x));
}

const NORMS = {
  MAX: (row: Float64Array): number => row.reduce((most, x) => Math.max(most, x), Number.NEGATIVE_INFINITY),
  L1: (row: Float64Array): number => row.reduce((sum, x) => sum + Math.abs(x), 0),
  L2: (row: Float64Array): number => Math.sqrt(row.reduce((sum, x) => sum + x * x, 0)),
};

export function normalizer(node: KernelContext): Tensor[] {
  const normOf = NORMS[node.attributes.choice("norm", ["MAX", "L1", "L2"])];
  const output = node.output(0);
  featureRows(node.tensor(0)).forEach((row, i) => {
    const norm = normOf(row);
    numberData(output).set(norm === 0 ? row : row.map((x) => x / norm), i * row.length);
  });
  return [output];
}

/** Each input is cut, or padded with zeros, to its stated width. */
export function featureVectorizer(node: KernelContext): Tensor[] {
  const output = node.output(0);
  let column = 0;
  node.attributes.ints("inputdimensions").forEach((width, input) => {
    for (const [i, row] of featureRows(node.tensor(input)).slice(0, output.dims[0]).entries()) {
      numberData(output).set(row.subarray(0, width), i * output.dims[1] + column);
    }
    column += width;
  });
  return [output];
}
