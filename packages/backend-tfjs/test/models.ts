import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, range, tensorOf, tensorType } from "@sardonyx/core/kit";

/** `inputs` gives each input's dtype and dims by name, and `build` the output `y`. */
export function modelOf(inputs, build) {
  const values = Object.entries(inputs).map(([name, [dtype, dims]]) => inputValue(name, tensorType(dtype, dims)));
  const draft = new Draft({ opset: 21 });
  const { outputs } = draft.add({ op: "Identity", opset: 21, inputs: [build(draft, ...values)], outputNames: ["y"] });
  return makeModelData(new Graph({ inputs: values, outputs })).toONNX();
}

export async function inferOnce(bytes, feeds, config, backend = "tfjs") {
  const model = await loadModel(bytes, { backend, config });
  try {
    return (await model.infer(feeds)).y.data;
  } finally {
    await model.dispose();
  }
}

const waves = (count) => range(count).map(Math.sin);
const weight = (g, dims) => g.constant(tensorOf("float32", dims, waves(dims.reduce((a, b) => a * b))));

/** Convolutions, a pool, a gather by an input and a recurrence. */
export const network = () =>
  modelOf({ x: ["float32", [1, 3, 8, 8]], row: ["int64", [2]] }, (g, x, row) => {
    const features = g.op("Relu", [g.op("Conv", [x, weight(g, [4, 3, 3, 3]), weight(g, [4])], { pads: [1, 1, 1, 1] })]);
    const pooled = g.op("MaxPool", [features], { kernel_shape: [2, 2], strides: [2, 2] });
    const mixed = g.op("Conv", [pooled, weight(g, [4, 1, 3, 3])], { group: 4 });
    const rows = g.op("Reshape", [mixed, g.constant(tensorOf("int64", [3], [4, 1, 4]))]);
    return g.op("RNN", [g.op("Gather", [rows, row]), weight(g, [1, 2, 4]), weight(g, [1, 2, 2])], { hidden_size: 2 });
  });

export const networkFeeds = { x: waves(192), row: [3, -4] };
