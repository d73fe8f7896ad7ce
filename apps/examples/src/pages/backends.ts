// A worker has only the backends that it imports. An engine is fetched when its backend is first used.
import "sardonyx/jit";
import "sardonyx/wasm";
import { webGpuBackend } from "sardonyx/webgpu";

/** Without a GPU, a browser may run WebGPU on the processor, and far slower than any other backend. */
export async function isEmulated(backend: string): Promise<boolean> {
  if (backend !== "webgpu" || !(await webGpuBackend.availability()).ok) return false;
  return !(await webGpuBackend.hasHardwareDevice?.());
}
