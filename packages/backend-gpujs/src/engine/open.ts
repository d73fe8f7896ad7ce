import { fail, messageOf } from "@sardonyx/core/kit";
import { openCpu } from "./cpu.ts";
import type { Device, GpuJs } from "./device.ts";
import { openWebGl } from "./webgl.ts";

export type Mode = "webgl2" | "cpu";

let loading: Promise<GpuJs> | undefined;
/** Models share one context, since a browser drops the oldest of more than about 16. */
let webGl: Device | string | undefined;
let cpu: Device | undefined;

async function importGpuJs(): Promise<GpuJs> {
  // gpu.js puts itself in the place of WebGPU's global of the same name.
  const webGpuClass = Object.getOwnPropertyDescriptor(globalThis, "GPU");
  try {
    return (await import("gpu.js")).default;
  } catch (error) {
    loading = undefined;
    const [problem] = messageOf(error).split("\n");
    return fail("BackendError", `gpu.js could not be loaded (${problem}). Install it: npm install gpu.js`, error);
  } finally {
    if (webGpuClass) Object.defineProperty(globalThis, "GPU", webGpuClass);
  }
}

export function loadGpuJs(): Promise<GpuJs> {
  loading ??= importGpuJs();
  return loading;
}

/** The device of a mode, by default the best that works here, and a sentence that says which it is. */
export async function openDevice(mode: Mode | undefined): Promise<{ device: Device; report: string }> {
  const gpuJs = await loadGpuJs();
  let excuse = "";
  if (mode !== "cpu") {
    if (typeof webGl !== "object" || webGl.isLost) webGl = openWebGl(gpuJs);
    if (typeof webGl === "object") return { device: webGl, report: `gpu.js runs in ${webGl.description}` };
    if (mode === "webgl2") fail("BackendError", `The backend "gpujs" cannot run in the mode "webgl2": ${webGl}.`);
    excuse = `, as ${webGl}`;
  }
  cpu ??= openCpu(gpuJs);
  return { device: cpu, report: `gpu.js runs in ${cpu.description}${excuse}` };
}
