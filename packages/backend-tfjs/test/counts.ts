import { loadModel } from "@sardonyx/core";
import { engine as tfEngine } from "@tensorflow/tfjs-core";
import { inferOnce, network, networkFeeds } from "./models.ts";

function counts() {
  const { state, registry } = tfEngine();
  return { tensors: state.numTensors, buffers: Object.values(registry).map((backend) => backend.numDataIds()) };
}

/** What TensorFlow.js holds before and after many runs, some of which fail, and before and after many builds. */
export async function countTensors(engine: string, runs: number, builds: number) {
  await inferOnce(network(), networkFeeds, { engine });
  const beforeBuilds = counts();
  const model = await loadModel(network(), { backend: "tfjs", config: { engine } });
  const beforeRuns = counts();
  let failures = 0;
  for (let i = 0; i < runs; i++) {
    await model.infer(i % 10 ? networkFeeds : { ...networkFeeds, row: [0, 4] }).catch(() => failures++);
  }
  const afterRuns = counts();
  await model.dispose();
  for (let i = 0; i < builds; i++) await inferOnce(network(), networkFeeds, { engine });
  return { failures, beforeRuns, afterRuns, beforeBuilds, afterBuilds: counts() };
}
