import { asStored, asValues } from "@sardonyx/core/kit";
import { InferenceSession, Tensor } from "onnxruntime-node";

/** What the engine says of a valid file that it is too old for. */
const TOO_NEW = /is till opset \d+|Unsupported model IR version/;
const NO_KERNEL = /Could not find an implementation/;

/** The binding has no arrays for the rest, or for float16 ones that differ between versions of Node. */
const CROSSING_DTYPES = /^(float32|float64|u?int(8|16|32|64)|bool|string)$/;

function toEngine(tensor) {
  const { dtype, data, dims } = asStored(tensor);
  return new Tensor(dtype, data, dims);
}

/**
 * The saved file of a model in plain onnxruntime, as `{ run, release }`. Where the engine cannot take it for a reason
 * that is no fault of the file's, it gives `{ lacks }`: the "opset", a "kernel" or a dtype at the "boundary".
 */
export async function openOnEngine(data, graphOptimizationLevel = "disabled") {
  if (![...data.inputs, ...data.outputs].every(({ dtype }) => CROSSING_DTYPES.test(dtype)))
    return { lacks: "boundary" };
  const options = { graphOptimizationLevel, intraOpNumThreads: 1, logSeverityLevel: 4 };
  try {
    const session = await InferenceSession.create(data.toONNX(), options);
    return {
      async run(inputs) {
        const feeds = Object.fromEntries(session.inputNames.map((name) => [name, toEngine(inputs[name])]));
        const entries = Object.entries(await session.run(feeds, { logSeverityLevel: 4 }));
        return Object.fromEntries(
          entries.map(([name, { type, dims, data }]) => [name, asValues({ dtype: type, dims, data })]),
        );
      },
      release: () => session.release(),
    };
  } catch (error) {
    if (TOO_NEW.test(error.message)) return { lacks: "opset" };
    if (NO_KERNEL.test(error.message)) return { lacks: "kernel" };
    throw error;
  }
}

/** The engine's own outputs for each data set as `{ results }`, with its optimiser off, or else `{ lacks }`. */
export async function runOnEngine({ data, dataSets }) {
  const { lacks, run, release } = await openOnEngine(data);
  if (lacks !== undefined) return { lacks };
  try {
    const results = [];
    for (const { inputs } of dataSets) results.push(await run(inputs));
    return { results };
  } finally {
    await release();
  }
}
