import type { SardonyxError } from "@sardonyx/core/kit";
import { deviceLost } from "../errors.ts";

/** An adapter, or why there is none. */
export async function findAdapter(powerPreference: GPUPowerPreference): Promise<GPUAdapter | string> {
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  if (gpu === undefined)
    return "there is no WebGPU here. It takes a browser that has it, and a page on HTTPS or localhost";
  return (
    (await gpu.requestAdapter({ powerPreference })) ??
    "there is no WebGPU adapter: the browser gives none for this machine"
  );
}

const losses = new WeakMap<GPUDevice, { error?: SardonyxError }>();

function lossOf(device: GPUDevice): { error?: SardonyxError } {
  const known = losses.get(device);
  if (known !== undefined) return known;
  const loss: { error?: SardonyxError } = {};
  losses.set(device, loss);
  void device.lost.then(({ reason, message }) => {
    loss.error = deviceLost(message || reason);
  });
  return loss;
}

/** A lost device accepts all work and does none, so only asking tells a result from stale data. */
export async function whileAlive<Result>(device: GPUDevice, work: () => Promise<Result>): Promise<Result> {
  const loss = lossOf(device);
  if (loss.error !== undefined) throw loss.error;
  let result: Result;
  try {
    result = await work();
  } catch (error) {
    // The news of a loss can come after the failure that it causes, but comes before this answer.
    await device.queue.onSubmittedWorkDone().catch(() => {});
    throw loss.error ?? error;
  }
  if (loss.error !== undefined) throw loss.error;
  return result;
}
