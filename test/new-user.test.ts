// What a new user would try first, on the built package. The trained models and samples are not part of the project.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "@sardonyx/conformance/node";
import { PNG } from "pngjs";
import { loadModel, type Model, makeModelDataFromONNX, tensorFromImage } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";
import { describe, expect, onTestFinished, test } from "vitest";
import wavefile from "wavefile";

const hasSamples = existsSync(join(dataFolder, "samples"));
const sample = (name: string) => join(dataFolder, "samples", name);
const trained = (name: string) => join(dataFolder, "models", name, "model.onnx");
const picture = (name: string) => PNG.sync.read(readFileSync(sample(name)));
const argmax = (scores: Float32Array) => scores.indexOf(Math.max(...scores));

const CONTEXT = 64;
const HOP = 512;

/** The speech as silero_vad takes it: each frame has 64 samples of the one before, and 512 new ones. */
function speechFrames() {
  const wave = new wavefile.WaveFile(readFileSync(sample("speech_noisy.wav")));
  wave.toBitDepth("32f");
  const samples = Float32Array.from([...new Array(CONTEXT).fill(0), ...wave.getSamples(false, Float32Array)]);
  const length = Math.floor((samples.length - CONTEXT) / HOP);
  return Array.from({ length }, (_, i) => samples.subarray(i * HOP, (i + 1) * HOP + CONTEXT));
}

async function speechScores(model: Model, frames: Float32Array[]) {
  const scores: number[] = [];
  for (const input of frames) scores.push((await model.infer({ input })).output.data[0]);
  return scores;
}

describe.each(["cpu-native", "wasm", "jit"])("on %s", (backend) => {
  async function load(source: string | Uint8Array, options = {}) {
    const model = await loadModel(source, { backend, ...options });
    onTestFinished(() => model.dispose());
    return model;
  }

  const loadDetector = () =>
    load(trained("silero_vad"), {
      inputs: [
        { name: "input", dims: [1, CONTEXT + HOP] },
        { name: "state", dims: [2, 1, 128], feedback: "stateN" },
        { name: "sr", dims: [], value: [16000] },
      ],
      outputs: ["output"],
    });

  test("the embedded model reads its own sample", async () => {
    const { probabilities } = await (await load(digitsModel)).infer({ image: sampleDigit });
    expect(argmax(probabilities.data)).toBe(3);
  });

  test.runIf(hasSamples)("the embedded model reads a picture of an 8", async () => {
    const image = tensorFromImage(picture("mnist_28.png"), { channels: 1, scale: 1 / 255 });
    const { probabilities } = await (await load(digitsModel)).infer({ image });
    expect(argmax(probabilities.data)).toBe(8);
  });

  test.runIf(hasSamples)("squeezenet_fp16 sees a tabby in the kitten", async () => {
    const model = await load(trained("squeezenet_fp16"));
    const outputs = await model.infer({
      [model.inputs[0].name]: tensorFromImage(picture("kitten_224.png"), { scale: 1 }),
    });
    expect(argmax(outputs[model.outputs[0].name].data)).toBe(281);
  });

  test.runIf(hasSamples)("silero_vad hears speech in over 80% of the frames", async () => {
    const scores = await speechScores(await loadDetector(), speechFrames());
    expect(scores.filter((score) => score > 0.5).length / scores.length).toBeGreaterThan(0.8);
  });

  test.runIf(hasSamples)("50 forks on interleaved streams each equal a lone run", async () => {
    const model = await loadDetector();
    const frames = speechFrames();
    const streams = Array.from({ length: 50 }, (_, i) => frames.slice(2 * i, 2 * i + 12));
    const forks = await Promise.all(streams.map(() => model.fork()));
    const together = await Promise.all(forks.map((fork, i) => speechScores(fork, streams[i])));
    for (const [i, stream] of streams.entries()) {
      model.reset();
      expect(together[i]).toEqual(await speechScores(model, stream));
      await forks[i].dispose();
    }
  });

  test.runIf(hasSamples)("superres runs when it is cut inside its custom operators", async () => {
    const pixels = picture("kitten_224.png").data.filter((_, i) => i % 4 !== 3);
    const model = await load(sample("superres_custom_ops.onnx"), {
      inputs: [{ name: "_ppp0_bgr_data", dtype: "uint8", dims: [224, 224, 3] }],
      outputs: ["_ppp12_bgr_data"],
    });
    const { _ppp12_bgr_data: large } = await model.infer({ _ppp0_bgr_data: pixels });
    expect(large.dims).toEqual([672, 672, 3]);
    // The middle of each 3×3 block is close to the pixel that it came from.
    const errors = Array.from(pixels, (pixel, i) => {
      const [row, column] = [Math.floor(i / (224 * 3)), Math.floor(i / 3) % 224];
      return Math.abs(large.data[((3 * row + 1) * 672 + 3 * column + 1) * 3 + (i % 3)] - pixel);
    });
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(8);
  });

  test.runIf(hasSamples)("phi3 can be inspected, and building it names the missing weights", async () => {
    const data = await makeModelDataFromONNX(sample("phi3_graph_only.onnx"));
    expect(data.inputs.map(({ name }) => name)).toContain("input_ids");
    expect(data.outputs.map(({ name }) => name)).toContain("logits");
    await expect(loadModel(data, { backend })).rejects.toThrow(/\.onnx\.data/);
  });
});
