import { asStored, asValues } from "@sardonyx/core/internal";
import { InferenceSession, Tensor } from "onnxruntime-node";

function toEngine(tensor) {
  const { dtype, data, dims } = asStored(tensor);
  return new Tensor(dtype, data, dims);
}

/**
 * The engine's own outputs for each data set, with its optimiser off. Gives `undefined` for a graph that it lacks a
 * kernel for, or that has float16 at its boundary, where the binding differs between versions of Node.
 */
export async function runOnEngine({ data, dataSets }) {
  if ([...data.inputs, ...data.outputs].some(({ dtype }) => dtype === "float16")) return undefined;
  const options = { graphOptimizationLevel: "disabled", intraOpNumThreads: 1, logSeverityLevel: 4 };
  const session = await InferenceSession.create(await data.toONNX(), options).catch((error) => {
    if (!/Could not find an implementation/.test(error.message)) throw error;
  });
  if (session === undefined) return undefined;
  const results = [];
  for (const { inputs } of dataSets) {
    const outputs = await session.run(
      Object.fromEntries(session.inputNames.map((name) => [name, toEngine(inputs[name])])),
    );
    const entries = Object.entries(outputs).map(([name, { type, dims, data }]) => [
      name,
      asValues({ dtype: type, dims, data }),
    ]);
    results.push(Object.fromEntries(entries));
  }
  await session.release();
  return results;
}
