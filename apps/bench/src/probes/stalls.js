// Shared by Node and the page.
import { loadModel } from "sardonyx";
import { longestStall, sleep } from "./timers.js";

export async function measureStalls({ source, backend, worker, tensors, runs }) {
  const inputs = tensors.map(({ name, dims }) => ({ name, dims }));
  const feeds = Object.fromEntries(tensors.map(({ name, data }) => [name, data]));
  let model;
  const began = performance.now();
  const loading = await longestStall(async () => {
    model = await loadModel(source, { backend, worker, inputs, config: { threads: 1 } });
  });
  const loaded = performance.now();
  const times = [];
  const running = await longestStall(async () => {
    while (times.length < runs) {
      const start = performance.now();
      await model.infer(feeds);
      times.push(performance.now() - start);
      // Without it, runs on the calling thread would join into one stall.
      await sleep(1);
    }
  });
  const spans = { loadingMs: loaded - began, runningMs: performance.now() - loaded };
  await model.dispose();
  return { loading, running, times, spans };
}
