import { control } from "@sardonyx/compiler";
import { FORMAT_VERSION, MAGIC } from "./weights-file.ts";

/**
 * The same text for every model: all that a model says is data in its weights file. Until `fetchFiles` is called it
 * uses nothing that an AudioWorklet lacks, such as TextDecoder, URL and fetch.
 */
export const LOADER: string = `// Runs model.wasm and model.weights, which Sardonyx compiled. Its types are in model.d.mts.

/** Reads the two files beside this one. What it gives can be posted to a worker or an AudioWorklet. */
export async function fetchFiles() {
  const urls = [new URL("./model.wasm", import.meta.url), new URL("./model.weights", import.meta.url)];
  const [code, weights] = await Promise.all(urls.map(read));
  return { module: await WebAssembly.compile(code), weights };
}

async function read(url) {
  if (url.protocol === "file:") return globalThis.process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(\`\${url} gave the status \${response.status}.\`);
  return response.arrayBuffer();
}

function readWeights(weights) {
  const file = ArrayBuffer.isView(weights)
    ? new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength)
    : new Uint8Array(weights);
  const word = (i) => new DataView(file.buffer, file.byteOffset).getUint32(4 * i, true);
  if (file.length < 16 || word(0) !== ${MAGIC}) throw new Error("model.weights is not a file of compiled weights.");
  if (word(1) !== ${FORMAT_VERSION})
    throw new Error(\`model.weights has the format version \${word(1)}, but this loader reads ${FORMAT_VERSION}.\`);
  if (file.length !== 16 + word(2) + word(3))
    throw new Error(\`model.weights has \${file.length} bytes, but should have \${16 + word(2) + word(3)}.\`);
  const text = Array.from(file.subarray(16, 16 + word(2)), (code) => String.fromCharCode(code)).join("");
  return { manifest: JSON.parse(text), image: file.subarray(16 + word(2)) };
}

/** Makes a model with its own memory and state. It compiles nothing. */
export function instantiate({ module, weights }) {
  const { manifest, image } = readWeights(weights);
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "stamp " + manifest.stamp))
    throw new Error("model.wasm and model.weights were not compiled together.");
  const memory = new WebAssembly.Memory({ initial: manifest.pages });
  const { exports } = new WebAssembly.Instance(module, { Math, host: { memory, fmod: (a, b) => a % b } });
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(image, manifest.imageAddress);
  const tensors = (ports) =>
    Object.fromEntries(
      ports.map(({ name, dtype, dims, array, address, length }) => [
        name,
        Object.freeze({ dtype, dims, data: new globalThis[array](memory.buffer, address, length) }),
      ]),
    );
  const { states, faults, ports } = manifest;
  const model = {
    inputs: Object.freeze(tensors(manifest.inputs)),
    outputs: Object.freeze(tensors(manifest.outputs)),
    run() {
      const fault = exports.run(ports);
      if (fault !== 0) {
        const { code, message } = faults[fault - 1];
        const [value] = new BigInt64Array(memory.buffer, ${control.faultValue}, 1);
        throw Object.assign(new Error(message.join(value)), { code });
      }
      for (let i = 0; i < states.length; i++) {
        const { input, output, size } = states[i];
        bytes.copyWithin(input, output, output + size);
      }
    },
    reset() {
      for (const { input, initial, size } of states) {
        if (initial === undefined) bytes.fill(0, input, input + size);
        else bytes.copyWithin(input, initial, initial + size);
      }
    },
  };
  model.reset();
  return model;
}

export async function load() {
  return instantiate(await fetchFiles());
}
`;
