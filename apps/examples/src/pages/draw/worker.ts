// Holds the digit classifier on one backend.
import { expose } from "comlink";
import { loadModel, type Model, type Tensor, tensorFromImage } from "sardonyx";
import { digitsModel } from "sardonyx/digits";
import { isEmulated } from "../backends.ts";
import { timeRuns } from "../timing.ts";

export type Outputs = Record<string, Tensor<Float32Array>>;

export interface Classifier {
  /** `layers` are inner values of the graph, which a model gives as readily as its outputs. */
  load(backend: string, layers: readonly string[]): Promise<{ isEmulated: boolean; milliseconds: number }>;
  /** Gives nothing for a blank drawing. */
  classify(drawing: ImageData): Promise<Outputs | undefined>;
  time(): Promise<number>;
}

let model: Model;

const classifier: Classifier = {
  async load(backend, layers) {
    const start = performance.now();
    model = await loadModel(digitsModel, { backend, dims: { batch: 1 }, outputs: ["probabilities", ...layers] });
    return { milliseconds: performance.now() - start, isEmulated: await isEmulated(backend) };
  },
  async classify(drawing) {
    const image = tensorFromImage(drawing, { size: 28, channels: "GRAY" });
    const isBlank = (image.data as Float32Array).every((pixel) => pixel === 0);
    return isBlank ? undefined : model.infer<Outputs>({ image });
  },
  time: () => timeRuns(model, 200),
};

expose(classifier);
