import { digitsModel, sampleDigit } from "sardonyx/digits";
import { InferenceSession, Tensor } from "sardonyx/onnxruntime";
import { classify } from "./classify.js";

const checks = {
  jit: () => classify("jit"),
  reference: () => classify("reference"),
  "jit in a worker": () => classify("jit", true),
  async session() {
    const session = await InferenceSession.create(digitsModel, { intraOpNumThreads: 2 });
    const { probabilities } = await session.run({ image: new Tensor(sampleDigit.data, sampleDigit.dims) });
    return probabilities.data.indexOf(Math.max(...probabilities.data));
  },
};

Promise.all(Object.entries(checks).map(async ([name, check]) => [name, await check().catch(String)])).then((results) =>
  fetch(`/report?${encodeURIComponent(JSON.stringify(Object.fromEntries(results)))}`),
);
