import { makeModelDataFromONNX } from "@sardonyx/core";
import { loadWithThreads } from "../load.ts";
import { type Open, PAST, PRESENT, type Tensors } from "./session.ts";

/** Opens models on one of our backends, which keeps the cache as state. */
export function onBackend(backend: string, folder: string, threads: number): Open {
  return async ({ file, outputs, cache }) => {
    const data = await makeModelDataFromONNX(`${folder}/${file}`);
    const inputs = cache === undefined ? [] : [{ name: PAST + cache, feedback: PRESENT + cache }];
    const listed = outputs(data.outputs.map(({ name }) => name));
    const model = await loadWithThreads(data, { backend, inputs, outputs: listed }, threads);
    return {
      inputs: data.inputs.map(({ name, dims }) => ({ name, dims: dims ?? [] })),
      run: (feeds) => model.infer(feeds) as Promise<Tensors>,
      reset: () => model.reset(),
    };
  };
}
