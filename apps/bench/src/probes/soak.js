import { setTimeout } from "node:timers/promises";
import { loadModel } from "sardonyx";
import { report, residentBytes } from "./report.js";

const STEPS = 10;
const CALLS_IN_FLIGHT = 256;

/** Whether the call numbered `id` gets the answer that is its alone. */
async function isRight(model, { batch, width, layers, bias }, id) {
  const rows = batch === 1 ? 1 : 1 + (id % 3);
  const x = Float32Array.from({ length: rows * width }, (_, i) => 1 + (id % 1e6) + i);
  const { y } = await model.infer({ x });
  return y.data.length === x.length && y.data.every((value, i) => value === x[i] + layers * bias);
}

/** Does `task(0)` to `task(count - 1)`, `lanes` at a time. */
async function measure(count, lanes, task) {
  const phase = { wrong: 0, resident: [], live: [] };
  let next = 0;
  for (let step = 1; step <= STEPS; step++) {
    const lane = async () => {
      while (next < (count * step) / STEPS) if (!(await task(next++))) phase.wrong++;
    };
    await Promise.all(Array.from({ length: lanes }, lane));
    // Native memory goes in finalizers, which run after the collection.
    for (let i = 0; i < 2; i++) await setTimeout(10, gc());
    const { heapUsed, external } = process.memoryUsage();
    phase.resident.push(residentBytes());
    phase.live.push(heapUsed + external);
  }
  return phase;
}

report(async ({ backend, worker, calls, cycles, served, cycled }) => {
  const load = ({ file }) => loadModel(file, { backend, worker });
  const models = await Promise.all(served.map(load));
  const overCalls = await measure(calls, CALLS_IN_FLIGHT, (id) => {
    const which = id % models.length;
    return isRight(models[which], served[which], id);
  });
  await Promise.all(models.map((model) => model.dispose()));
  const overCycles = await measure(cycles, 1, async (id) => {
    const model = await load(cycled);
    return isRight(model, cycled, id).finally(() => model.dispose());
  });
  return { calls: overCalls, cycles: overCycles };
});
