// Shared by Node and the page.
import { loadModel } from "sardonyx";

const nextTimer = () => new Promise((resolve) => setTimeout(resolve, 1));

/** The longest that a timer of 1 ms had to wait while `work` went on. */
async function longestStall(work) {
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 1);
  await work();
  const tail = performance.now() - last;
  clearInterval(timer);
  return Math.max(longest, tail);
}

export async function measureStalls({ source, backend, worker, tensors, runs }) {
  const inputs = tensors.map(({ name, dims }) => ({ name, dims }));
  const feeds = Object.fromEntries(tensors.map(({ name, data }) => [name, data]));
  let model;
  const loading = await longestStall(async () => {
    model = await loadModel(source, { backend, worker, inputs, config: { threads: 1 } });
  });
  const times = [];
  const running = await longestStall(async () => {
    while (times.length < runs) {
      const start = performance.now();
      await model.infer(feeds);
      times.push(performance.now() - start);
      // Without it, runs on the calling thread would join into one stall.
      await nextTimer();
    }
  });
  await model.dispose();
  return { loading, running, times };
}
