import { fail, quote } from "@sardonyx/core/kit";
import { Queue } from "@sardonyx/ort-session";
import { openAnchor } from "../anchor.ts";
import { NAME, type WebGpuConfig } from "../config.ts";
import { findAdapter } from "./device.ts";

type WebModule = typeof import("onnxruntime-web/webgpu");

/** Overlapping calls corrupt the engine's stack, even when they are on different sessions. */
export const queue: Queue = new Queue();

export const loadModule = (): Promise<WebModule> => import("onnxruntime-web/webgpu");

let started: Promise<WebModule> | undefined;

/** The first call's settings last for the page. */
export function startEngine({ threads, wasmPaths }: WebGpuConfig): Promise<WebModule> {
  started ??= loadModule().then((module) => {
    const { wasm } = module.env;
    // Threads serve only the CPU kernels, and each costs a worker's start.
    wasm.numThreads = threads ?? wasm.numThreads ?? 1;
    wasm.wasmPaths = wasmPaths ?? wasm.wasmPaths;
    return module;
  });
  return started;
}

const engineDevices = new WeakSet<GPUDevice>();
let current: Promise<GPUDevice> | undefined;

async function openEngineDevice(config: WebGpuConfig): Promise<GPUDevice> {
  const adapter = await findAdapter(config.powerPreference);
  if (typeof adapter === "string") fail("BackendError", `The backend ${quote(NAME)} cannot start: ${adapter}.`);
  const module = await startEngine(config);
  const anchor = await queue.add(() => openAnchor(module, "float32", { powerPreference: config.powerPreference }));
  const device = (await module.env.webgpu.device) as GPUDevice;
  engineDevices.add(device);
  void device.lost.then(() => {
    current = undefined;
    return queue.add(() => anchor.release());
  });
  return device;
}

/** The device that the engine makes for itself. After a loss, it makes another once the old one's models are disposed of. */
export function engineDevice(config: WebGpuConfig): Promise<GPUDevice> {
  current ??= openEngineDevice(config).catch((error) => {
    current = undefined;
    throw error;
  });
  return current;
}

/** The engine computes on any device, but takes and gives GPU tensors only on its own. */
export function isEngineDevice(device: GPUDevice): boolean {
  return engineDevices.has(device);
}
