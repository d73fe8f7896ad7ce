const importLoader = (path) => import(/* @vite-ignore */ path);

export async function classify(path, pixels) {
  const model = await (await importLoader(path)).load();
  model.inputs.image.data.set(pixels);
  model.run();
  return [...model.outputs.probabilities.data];
}

const processorOf = (loaderUrl) => `
  import { instantiate } from ${JSON.stringify(loaderUrl)};
  registerProcessor("model", class extends AudioWorkletProcessor {
    results = [];
    constructor({ processorOptions }) {
      super();
      this.options = processorOptions;
      this.model = instantiate(processorOptions.files);
    }
    process() {
      const { input, output, frames } = this.options;
      this.model.inputs[input].data.set(frames[this.results.length]);
      this.model.run();
      this.results.push([...this.model.outputs[output].data]);
      if (this.results.length === frames.length) this.port.postMessage(this.results);
      return this.results.length < frames.length;
    }
  });`;

/** Runs one frame in each quantum of audio. */
export async function streamInWorklet(path, input, output, frames) {
  const files = await (await importLoader(path)).fetchFiles();
  const context = new OfflineAudioContext(1, 128 * frames.length, 16000);
  const source = new Blob([processorOf(new URL(path, location.href).href)], { type: "text/javascript" });
  await context.audioWorklet.addModule(URL.createObjectURL(source));
  const node = new AudioWorkletNode(context, "model", { processorOptions: { files, input, output, frames } });
  node.connect(context.destination);
  const results = new Promise((resolve, reject) => {
    node.port.onmessage = ({ data }) => resolve(data);
    node.onprocessorerror = ({ message }) => reject(new Error(message));
  });
  await context.startRendering();
  return results;
}
