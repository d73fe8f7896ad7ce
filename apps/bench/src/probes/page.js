import "sardonyx/jit";
import { loadModel } from "sardonyx";

globalThis.firstResult = async (tensors) => {
  const inputs = tensors.map(({ name, dims }) => ({ name, dims }));
  const model = await loadModel("/case/model.onnx", { backend: "jit", inputs });
  await model.infer(Object.fromEntries(tensors.map(({ name, data }) => [name, data])));
};
