import "../../src/index.ts";
import { loadModel } from "@sardonyx/core";
import { digitsModel, sampleDigit } from "@sardonyx/digits";

/** Classifies a batch that is large enough to share. */
export async function classifyMany(threads, backend = "jit") {
  const batch = 512;
  const model = await loadModel(digitsModel, { backend, config: { threads }, dims: { batch } });
  const { probabilities } = await model.infer({
    image: Float32Array.from({ length: batch * 784 }, (_, i) => sampleDigit.data[i % 783]),
  });
  const isShared = !(model.getBuffer("image").buffer instanceof ArrayBuffer);
  const reasons = [...new Set(model.placement.map(({ reason }) => reason))];
  await model.dispose();
  return { probabilities: [...probabilities.data], isShared, reasons };
}
