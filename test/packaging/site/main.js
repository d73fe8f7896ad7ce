import "sardonyx/jit";
import { classify } from "./classify.js";

globalThis.classify = classify;
globalThis.classifyInWorker = () =>
  new Promise((resolve) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
  });
