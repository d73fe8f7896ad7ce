import { fail, quote, type Verdict } from "@sardonyx/core/kit";
import { availabilityOf } from "@sardonyx/ort-session";
import { NAME } from "../config.ts";
import type { Platform } from "../platform.ts";
import { checkAttachments } from "./attachment.ts";
import { BoundBuffers } from "./bound-buffers.ts";
import { findAdapter, whileAlive } from "./device.ts";
import { engineDevice, isEngineDevice, loadModule, queue, startEngine } from "./engine.ts";
import { StagedBuffers } from "./staged-buffers.ts";

/** The names that software adapters go by. Not every browser marks them as fallbacks. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|software|warp|basic render/i;

function callerDevice({ device }: Readonly<Record<string, unknown>>): GPUDevice | undefined {
  if (device === undefined || device instanceof GPUDevice) return device;
  return fail("StdError", `The backend ${quote(NAME)} takes a GPUDevice as resources.device, but got something else.`);
}

export const browserPlatform: Platform = {
  async availability(): Promise<Verdict> {
    const adapter = await findAdapter("high-performance");
    return typeof adapter === "string" ? { ok: false, reason: adapter } : availabilityOf("onnxruntime-web", loadModule);
  },

  async hasHardwareDevice() {
    const adapter = await findAdapter("high-performance");
    if (typeof adapter === "string") return false;
    const { isFallbackAdapter, architecture, description } = adapter.info;
    return !isFallbackAdapter && !SOFTWARE.test(`${architecture} ${description}`);
  },

  async open(config, { resources }) {
    const given = callerDevice(resources);
    const device = given ?? (await engineDevice(config));
    const module = await startEngine(config);
    const bindsBuffers = isEngineDevice(device);
    return {
      engine: { backend: NAME, module, options: {}, queue, readsFiles: false },
      providerOptions: bindsBuffers ? {} : { device },
      bindsBuffers,
      hasFloat16: device.features.has("shader-f16"),
      whileAlive: (work) => whileAlive(device, work),
      correctForCpu: async (graph) => graph,
      async attach(graph, restated, buffers) {
        if (given === undefined)
          fail("BackendError", "Device buffers need the GPUDevice that made them, as resources.device.");
        const Buffers = bindsBuffers ? BoundBuffers : StagedBuffers;
        return new Buffers(device, module, checkAttachments(graph, restated, buffers));
      },
    };
  },
};
