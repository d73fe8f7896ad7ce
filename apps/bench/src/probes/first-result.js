// A fresh process's way from import to first result. It is plain JavaScript, so that no loader adds to what it measures.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { report } from "./report.js";

async function onBackend({ contender, folder, tensors, pins }) {
  const { loadModel } = await import("sardonyx");
  const inputs = tensors.map(({ name, ...value }) => ({
    name,
    dims: value.dims,
    ...(pins.includes(name) && { value }),
  }));
  const config = ["wasm", "cpu-native", "jit-native"].includes(contender) ? { threads: 1 } : {};
  const model = await loadModel(join(folder, "model.onnx"), { backend: contender, inputs, config });
  await model.infer(
    Object.fromEntries(tensors.filter(({ name }) => !pins.includes(name)).map(({ name, data }) => [name, data])),
  );
}

async function onEngine({ contender, folder, tensors }) {
  const { env, InferenceSession, Tensor } = await import(contender);
  env.wasm.numThreads = 1;
  // Only the native engine looks for weights beside the model.
  const sideFiles = readdirSync(folder).filter((name) => !/^(model\.onnx|test_data_set_\d+)$/.test(name));
  const externalData = sideFiles.map((path) => ({ path, data: join(folder, path) }));
  const options = { intraOpNumThreads: 1, ...(contender === "onnxruntime-web" && { externalData }) };
  const session = await InferenceSession.create(join(folder, "model.onnx"), options);
  await session.run(
    Object.fromEntries(tensors.map(({ name, dtype, data, dims }) => [name, new Tensor(dtype, data, dims)])),
  );
}

report((task) => (task.contender.startsWith("onnxruntime-") ? onEngine(task) : onBackend(task)));
