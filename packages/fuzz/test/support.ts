import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, elementCount, Graph, inputValue, tensorOf } from "@sardonyx/core/kit";
import { typeOfValue } from "@sardonyx/core/tooling";

import { expect } from "vitest";

export const backends = ["reference", "jit", "jit-native"];

export const floats = (dims, values) => tensorOf("float32", dims, values);
export const int64s = (values, dims = [values.length]) => tensorOf("int64", dims, values);
export const int32s = (values, dims = [values.length]) => tensorOf("int32", dims, values);

export function wave(dims, dtype = "float32") {
  const scale = dtype === "float32" ? 1 : 100;
  return tensorOf(
    dtype,
    dims,
    Array.from({ length: elementCount(dims) }, (_, i) => scale * Math.sin(i + 1)),
  );
}

/** `build` gets a draft and an input for each of `types`, and gives the outputs. */
export function dataOf(types, build) {
  const inputs = types.map((type, i) => inputValue(`x${i}`, type));
  return makeModelData(new Graph({ inputs, outputs: [build(new Draft({ opset: 24 }), ...inputs)].flat() }));
}

/** A model that takes tensors like `examples`, and a function from such tensors to its first output. */
export async function functionOf(backend, examples, build, options = {}) {
  const model = await loadModel(dataOf(examples.map(typeOfValue), build), { backend, ...options });
  return async (...values) =>
    Object.values(await model.infer(Object.fromEntries(values.map((value, i) => [`x${i}`, value]))))[0];
}

export async function compute(backend, values, build, options?) {
  return (await functionOf(backend, values, build, options))(...values);
}

export const refusal = (code, text = "") => ({ name: "SardonyxError", code, message: expect.stringContaining(text) });
