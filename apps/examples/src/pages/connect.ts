import { type Remote, wrap } from "comlink";

export type Caller<Api> = <Result>(call: (api: Remote<Api>) => Promise<Result>) => Promise<Result>;

/**
 * Calls what a worker exposes, until `signal` ends the worker. Nothing else stops a run or a download that has begun,
 * and only a new worker can try an engine again once it has failed to load.
 */
export function connect<Api>(worker: Worker, signal: AbortSignal): Caller<Api> {
  const api = wrap<Api>(worker);
  const ended = new Promise<never>((_, reject) => {
    const end = (reason: unknown): void => {
      worker.terminate();
      reject(reason);
    };
    if (signal.aborted) end(signal.reason);
    signal.addEventListener("abort", () => end(signal.reason));
    worker.addEventListener("error", ({ message }) => end(new Error(message || "The worker's script did not load.")));
  });
  // A worker that ends between calls is no error.
  ended.catch(() => {});
  return (call) => Promise.race([ended, call(api)]);
}
