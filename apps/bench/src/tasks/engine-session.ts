import type * as Ort from "onnxruntime-common";
import type { Engine } from "../platform.ts";
import { emptyCache, type Open, PAST, PRESENT, type Tensor } from "./session.ts";

function mapValues<From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** Opens models through an engine's own API. Each run is fed the very tensors of the cache that the last one gave. */
export function onEngine(engine: Engine, folder: string, threads: number, sideFiles: readonly string[]): Open {
  engine.env.wasm.numThreads = threads;
  const toEngine = ({ dtype, data, dims }: Tensor): Ort.Tensor => new engine.Tensor(dtype, data, dims);
  return async ({ file, outputs, cache }) => {
    const session = await engine.InferenceSession.create(`${folder}/${file}`, {
      graphOptimizationLevel: "all",
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
      ...(sideFiles.length > 0 && { externalData: sideFiles.map((path) => ({ path, data: `${folder}/${path}` })) }),
    });
    const inputs = session.inputMetadata.map((input) => ({
      name: input.name,
      dims: input.isTensor ? input.shape : [],
    }));
    const pattern = new RegExp(`^${(PAST + cache).replaceAll(".", "\\.").replaceAll("*", ".*")}$`);
    const states = cache === undefined ? [] : inputs.filter(({ name }) => pattern.test(name));
    const sources = states.map(({ name }) => name.replace(PAST, PRESENT));
    const listed = outputs(session.outputNames);
    const start = Object.fromEntries(states.map((state) => [state.name, toEngine(emptyCache(state))]));
    let kept = start;
    return {
      inputs,
      async run(feeds) {
        const results = await session.run({ ...kept, ...mapValues(feeds, toEngine) }, [...listed, ...sources]);
        kept = Object.fromEntries(states.map(({ name }, i) => [name, results[sources[i]]]));
        const wanted = Object.fromEntries(listed.map((name) => [name, results[name]]));
        return mapValues(wanted, ({ type, dims, data }) => ({ dtype: type, dims, data }) as Tensor);
      },
      reset() {
        kept = start;
      },
    };
  };
}
