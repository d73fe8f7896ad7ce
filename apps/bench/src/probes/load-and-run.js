import { loadModel } from "sardonyx";
import { report } from "./report.js";

async function loadAndRun(backend, path) {
  const model = await loadModel(path, { backend, config: backend === "reference" ? {} : { threads: 1 } });
  const [{ name, dims }] = model.inputs;
  await model.infer({ [name]: new Float32Array(dims[0] * dims[1]).fill(1) });
  await model.dispose();
}

report(
  ({ backend, path }) => loadAndRun(backend, path),
  // A tiny model pays for starting the engine, which would flatter every ratio.
  ({ backend, tinyPath }) => loadAndRun(backend, tinyPath),
);
