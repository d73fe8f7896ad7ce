import type { Attributes } from "../../graph/index.ts";
import { type DType, isFloat, type Scalar, tensorOf } from "../../tensor/index.ts";
import { type AttributeOwner, ofLength, parsedOnce } from "../parsed.ts";
import { encoderList, findList } from "./lists.ts";

/** What LabelEncoder gives for each key, from its second version on. NaN finds NaN, and 0 finds -0. */
export interface LabelTable {
  readonly keyDType: DType;
  readonly values: ReadonlyMap<Scalar, Scalar>;
  readonly fallback: Scalar;
}

export function defaultValue(attributes: Attributes, dtype: DType): Scalar {
  const fallback =
    findList(attributes, "default_tensor")?.read().data[0] ??
    (dtype === "string"
      ? attributes.string("default_string")
      : isFloat(dtype)
        ? attributes.float("default_float")
        : attributes.required("default_int64", "int"));
  return tensorOf(dtype, [], [fallback]).data[0];
}

/** Version 4 says that the last of equal keys counts. Version 2 is silent, and there onnxruntime takes the first. */
export const labelTableOf: (node: AttributeOwner) => LabelTable = parsedOnce(({ attributes, opset }) => {
  const keys = encoderList(attributes, "keys").read();
  const values = ofLength(encoderList(attributes, "values"), "values", keys.data.length).read();
  const entries = Array.from(keys.data as ArrayLike<Scalar>, (key, i) => [key, values.data[i]] as const);
  return {
    keyDType: keys.dtype,
    values: new Map(opset < 4 ? entries.reverse() : entries),
    fallback: defaultValue(attributes, values.dtype),
  };
});
