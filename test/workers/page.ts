import "@sardonyx/backend-jit";
import "@sardonyx/backend-wasm";
import { loadModel } from "@sardonyx/core";
import { count, counting, ENDLESS, noLimit } from "./models.ts";

/** Runs, aborts an endless run, and runs again. */
export async function story(backend, config?) {
  const model = await loadModel(counting(), { backend, config, worker: true, limits: noLimit });
  const before = await count(model, 2);
  const aborted = await count(model, ENDLESS, AbortSignal.timeout(50)).catch(({ code }) => code);
  const after = await count(model, 4);
  await model.dispose();
  return [model.backend, before, aborted, after];
}

export const refusal = (options) => loadModel(counting(), options).catch(({ message }) => message);
