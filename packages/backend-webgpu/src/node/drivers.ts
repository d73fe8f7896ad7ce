// onnxruntime-node tells nothing of its adapter, so we go by the machine's devices and the drivers that the engine loads.
import { existsSync, readdirSync } from "node:fs";

const DRIVER_VARIABLES = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"];

const VULKAN_DRIVERS = /nvidia|amdvlk|mali|libvulkan_(?!lvp)/i;
const DIRECT3D_DRIVERS = /\\(nvwgf2um|nvldumd|amdxc|igd12|igd10|qcdx)[^\\]*\.dll$/i;

/** Whether any of a process's shared libraries is the driver of a real GPU. */
export function holdsHardwareDriver(libraries: readonly string[]): boolean {
  return libraries.some(
    (path) => DIRECT3D_DRIVERS.test(path) || VULKAN_DRIVERS.test(path.slice(path.lastIndexOf("/") + 1)),
  );
}

function mayHaveGpu(): boolean {
  if (process.platform !== "linux") return true;
  const hasRenderNode = existsSync("/dev/dri") && readdirSync("/dev/dri").some((name) => name.startsWith("renderD"));
  return hasRenderNode || ["/dev/nvidiactl", "/dev/dxg", "/dev/mali0"].some(existsSync);
}

/** False where looking for an adapter is sure to fail, which the engine does with warnings that cannot be silenced. */
export function mayHaveAdapter(): boolean {
  return mayHaveGpu() || DRIVER_VARIABLES.some((name) => process.env[name]);
}

function loadedLibraries(): string[] {
  const report = process.report as typeof process.report & { excludeNetwork: boolean };
  const { excludeNetwork } = report;
  // A report would otherwise look up the name of every open socket's peer.
  report.excludeNetwork = true;
  try {
    return (report.getReport() as { sharedObjects: string[] }).sharedObjects;
  } finally {
    report.excludeNetwork = excludeNetwork;
  }
}

/** Call it while a session is open. The engine prefers any real GPU to a software one, and Metal has only real ones. */
export function isOnHardware(): boolean {
  return process.platform === "darwin" || (mayHaveGpu() && holdsHardwareDriver(loadedLibraries()));
}
