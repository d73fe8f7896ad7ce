// Nothing here knows of Sardonyx.
import { env, pipeline, RawImage } from "@huggingface/transformers";

const sound = Float32Array.from({ length: 16000 }, (_, i) => Math.sin(i / 9) * Math.sin(i / 700));
const pixels = Uint8ClampedArray.from({ length: 64 * 48 * 3 }, (_, i) => (i * i) % 251);

export async function runTasks(localModelPath) {
  Object.assign(env, { localModelPath, allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
  async function use(task, model, ...args) {
    const run = await pipeline(task, model, { dtype: "fp32" });
    const result = await run(...args);
    await run.dispose();
    return result;
  }
  const sentences = ["the boat drifts past the old light house", "snow falls"];
  return {
    engines: Object.keys(env.backends.onnx.versions),
    features: (await use("feature-extraction", "embeddings", sentences, { pooling: "mean" })).tolist(),
    text: await use("text-generation", "chat", "bread smells best", { max_new_tokens: 24 }),
    speech: await use("automatic-speech-recognition", "whisper", sound, { max_new_tokens: 12 }),
    objects: await use("object-detection", "detection", new RawImage(pixels, 64, 48, 3), {
      threshold: 0.3,
      percentage: true,
    }),
  };
}
