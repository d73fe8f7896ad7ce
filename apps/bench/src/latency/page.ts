import { type CaseTimes, measureCase, type Platform, type Settings } from "./measure.ts";

const browser: Platform = {
  backends: { jit: () => import("@sardonyx/backend-jit"), wasm: () => import("@sardonyx/backend-wasm") },
  engines: { "onnxruntime-web": () => import("onnxruntime-web/wasm") },
};

export async function measure(name: string, folder: string, paths: string[], settings: Settings): Promise<CaseTimes> {
  const files = new Map<string, Uint8Array>();
  for (const path of paths) files.set(path, new Uint8Array(await (await fetch(`${folder}/${path}`)).arrayBuffer()));
  return measureCase(name, files, settings, browser);
}
