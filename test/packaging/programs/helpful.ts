// Each line holds something that the types promise. digits.ts is written by `sardonyx types`.
import {
  type BackendConfig,
  type Feed,
  type JsonObject,
  type LoadModelOptions,
  loadModel,
  type Model,
  type Tensor,
} from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";
import ort, { Tensor as OrtTensor } from "sardonyx/onnxruntime";
import type { Inputs, Outputs } from "./digits.js";

export async function narrows(path: string): Promise<number | bigint | string> {
  await using model = await loadModel(path);
  const { y } = await model.infer({ x: [1] });
  if (y.dtype === "float32" || y.dtype === "float16") return Math.max(...y.data);
  if (y.dtype === "int64") return y.data[0] + 1n;
  // @ts-expect-error Only some dtypes hold numbers.
  Math.max(...y.data);
  return y.dtype === "string" ? y.data.join() : y.data[0];
}

export async function knowsItsPorts(path: string): Promise<Model> {
  const model = await loadModel<Inputs, Outputs>(path);
  const fork = await model.fork();
  const { probabilities } = await fork.infer({ image: sampleDigit });
  Math.max(...probabilities.data);
  // @ts-expect-error There is no such input.
  await model.infer({ picture: sampleDigit });
  // @ts-expect-error The input is float32.
  await model.infer({ image: new Int32Array(784) });
  // @ts-expect-error There is no such output.
  (await model.infer({ image: [[0.5]] })).logits;
  return model;
}

export async function session(): Promise<ort.InferenceSession> {
  const made = await ort.InferenceSession.create("model.onnx", { executionProviders: ["wasm"] });
  await made.run({ x: new OrtTensor("float32", [1]) });
  return made;
}

/** What compiled before there were such types. */
export async function asEver(
  backend: string,
  config: JsonObject,
  options: LoadModelOptions,
  feeds: Record<string, Feed>,
) {
  let model = await loadModel(digitsModel, { backend: "jit", config: { threads: "any key, any value", other: 1 } });
  model = await loadModel("other.onnx", { backend, config });
  const loaded: Awaited<ReturnType<typeof loadModel>> = model;
  const tensors: Record<string, Tensor> = await loaded.infer(feeds);
  const { y } = await loaded.infer();
  const chosen = await model.infer<{ y: Tensor<Float32Array> }>(new Map([["x", y]]));
  const read: [string | undefined, BackendConfig | undefined, JsonObject | string | undefined] = [
    options.backend,
    options.config,
    options.config,
  ];
  const generic: Parameters<Model["infer"]>[0] = feeds;
  return [tensors, y.data as Float32Array, (await model.infer()).other.dims, chosen, read, generic];
}

/** A library's own declarations must be able to spell these. */
export const inferred = {
  digitsModel,
  model: loadModel(digitsModel),
  outputs: loadModel("model.onnx").then((model) => model.infer()),
};
export const parts = ({ backend, config }: LoadModelOptions) => ({ backend, config });
