// Jobs for transformers.js, written as its users would write them. Nothing here knows what runs the models.
import { env, pipeline, RawImage } from "@huggingface/transformers";

const [WIDTH, HEIGHT] = [640, 480];
const pixels = Uint8ClampedArray.from({ length: WIDTH * HEIGHT * 3 }, (_, i) => {
  const [x, y] = [Math.floor(i / 3) % WIDTH, Math.floor(i / 3 / WIDTH)];
  return Math.hypot(x - 300, y - 220) < 120 ? [240, 130, 20][i % 3] : 40 + y / 4;
});

/** Each gives text or numbers. */
const JOBS = {
  async "feature-extraction"(run, { sentences }) {
    const vectors = [];
    for (const sentence of sentences) vectors.push(...(await run(sentence, { pooling: "mean", normalize: true })).data);
    return vectors;
  },
  async "text-generation"(run, { question }) {
    const [{ generated_text }] = await run([{ role: "user", content: question }], {
      min_new_tokens: 48,
      max_new_tokens: 48,
    });
    return generated_text.at(-1).content;
  },
  "automatic-speech-recognition": async (run, { sound }) =>
    (await run(Float32Array.from(sound), { language: "en" })).text,
  async "object-detection"(run) {
    const objects = await run(new RawImage(pixels, WIDTH, HEIGHT, 3), { threshold: 0, percentage: true });
    return objects.flatMap(({ score, box }) => [score, ...Object.values(box)]);
  },
};

let job;

/** `wasmPaths` stands in for the CDN from which onnxruntime-web would be fetched. */
export async function load({ task, model, options, models, inputs, threads, wasmPaths }) {
  Object.assign(env, { localModelPath: models, allowLocalModels: true, allowRemoteModels: false });
  Object.assign(env, { useBrowserCache: false, useWasmCache: false });
  Object.assign(env.backends.onnx.wasm, { numThreads: threads, wasmPaths });
  const start = performance.now();
  const run = await pipeline(task, model, options);
  job = () => JOBS[task](run, inputs);
  const answer = await job();
  return { milliseconds: performance.now() - start, answer };
}

/** A short job is repeated, since the other side's threads may still be spinning when a turn starts. */
const LEAST_TURN_MS = 500;

export async function time() {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < LEAST_TURN_MS; count++) await job();
  return (performance.now() - start) / count;
}
