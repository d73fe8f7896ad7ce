import { Worker } from "node:worker_threads";

const trial = new Int32Array(new SharedArrayBuffer(4)).fill(1);
const workerData = { trial, seconds: 0.1, megabytes: 1024 };
new Worker(new URL("../src/watchdog.ts", import.meta.url), { workerData }).on("online", () => {
  while (Atomics.load(trial, 0) === 1);
});
