export const isIsolated = () => crossOriginIsolated;

export const fetchText = async (path: string) => (await fetch(path)).text();

export function doubleInWorker(values: Float32Array) {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage(values);
  return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
}
