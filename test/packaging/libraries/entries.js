import { createRequire } from "node:module";
import { loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";
import { InferenceSession } from "sardonyx/onnxruntime";

const report = { unswitched: [] };
for (const name of ["onnxruntime-node", "onnxruntime-web", "onnxruntime-web/wasm", "onnxruntime-web/webgpu"]) {
  const imported = await import(name);
  const forms = [imported, imported.default, createRequire(import.meta.url)(name)];
  if (forms.some((form) => form.InferenceSession !== InferenceSession)) report.unswitched.push(name);
}
for (const backend of ["cpu-native", "wasm"]) {
  const model = await loadModel(digitsModel, { backend });
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  report[backend] = data.indexOf(Math.max(...data));
}
console.log(JSON.stringify(report));
