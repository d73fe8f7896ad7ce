import { fail, quoteAll } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import { asValues, type DType, elementCount, type Tensor, tensorOf } from "../../tensor/index.ts";

/** A list that one of several attributes may hold, each in another type. Its items are read only on request. */
export interface AttributeList {
  readonly dtype: DType;
  readonly length: number;
  read(): Tensor;
}

const LIST_DTYPES = { ints: "int64", floats: "float32", strings: "string" } as const;

/** The list in the first of `names` that has items. Exporters write the others empty, or not at all. */
export function findList(attributes: Attributes, ...names: readonly string[]): AttributeList | undefined {
  for (const name of names) {
    const attribute = attributes.get(name);
    if (attribute?.type === "tensor") {
      const { value } = attribute;
      return { dtype: value.dtype, length: elementCount(value.dims), read: () => asValues(value.tensor) };
    }
    if (attribute?.type === "ints" || attribute?.type === "floats" || attribute?.type === "strings") {
      const [dtype, { length }] = [LIST_DTYPES[attribute.type], attribute.value];
      if (length > 0) return { dtype, length, read: () => tensorOf(dtype, [length], attribute.value) };
    }
  }
  return undefined;
}

export function requireList(attributes: Attributes, ...names: readonly string[]): AttributeList {
  return findList(attributes, ...names) ?? fail("InvalidGraph", `it needs one of the attributes ${quoteAll(names)}.`);
}

export function classLabels(attributes: Attributes): AttributeList {
  return requireList(attributes, "classlabels_strings", "classlabels_int64s", "classlabels_ints");
}

/** LabelEncoder's keys or values. */
export function encoderList(attributes: Attributes, side: "keys" | "values"): AttributeList {
  return requireList(attributes, ...["tensor", "strings", "int64s", "floats"].map((type) => `${side}_${type}`));
}

export function categories(attributes: Attributes): AttributeList {
  return requireList(attributes, "cats_strings", "cats_int64s");
}

export function vocabulary(attributes: Attributes): AttributeList {
  return requireList(attributes, "string_vocabulary", "int64_vocabulary");
}
