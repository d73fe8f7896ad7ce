import "sardonyx/wasm";
import "sardonyx/webgpu";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { listBackends } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

env.wasm.proxy = true;

globalThis.page = {
  async classify() {
    globalThis.session = await InferenceSession.create(digitsModel, { executionProviders: ["webgpu", "wasm"] });
    const { probabilities } = await globalThis.session.run({ image: new Tensor(sampleDigit.data, sampleDigit.dims) });
    return probabilities.data.indexOf(Math.max(...probabilities.data));
  },
  whyNot: async () =>
    (await listBackends()).filter(({ name }) => ["wasm", "webgpu"].includes(name)).map(({ reason }) => reason),
};
