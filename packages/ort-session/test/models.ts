import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorOf, tensorType } from "@sardonyx/core/kit";

export const floats = (dims, values) => tensorOf("float32", dims, values);
export const tensor = (dtype, dims) => tensorType(dtype, dims);

/** `inputs` gives each input's type by name, and `build` the outputs by name. */
export function dataOf(inputs, build, opset = 21) {
  const values = Object.entries(inputs).map(([name, type]) => inputValue(name, type));
  const draft = new Draft({ opset });
  const outputs = Object.entries(build(draft, ...values)).map(
    ([name, value]) => draft.add({ op: "Identity", opset, inputs: [value], outputNames: [name] }).outputs[0],
  );
  return makeModelData(new Graph({ inputs: values, outputs }));
}

export async function inferOnce(data, feeds, backend, config?) {
  const model = await loadModel(data.toONNX(), { backend, config });
  try {
    return await model.infer(feeds);
  } finally {
    await model.dispose();
  }
}

export const wave = (dims, dtype = "float32") =>
  tensorOf(
    dtype,
    dims,
    Array.from({ length: dims.reduce((a, b) => a * b, 1) }, (_, i) => Math.sin(i + 1)),
  );
