import { browser } from "../browser-platform.ts";
import { type CaseTimes, measureCase, type Settings } from "./measure.ts";

export async function measure(name: string, folder: string, paths: string[], settings: Settings): Promise<CaseTimes> {
  const files = new Map<string, Uint8Array>();
  for (const path of paths) files.set(path, new Uint8Array(await (await fetch(`${folder}/${path}`)).arrayBuffer()));
  return measureCase(name, files, settings, browser);
}
