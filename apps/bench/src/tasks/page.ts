import { browser } from "../browser-platform.ts";
import { measureTask, type Sample, type Trial } from "./measure.ts";

export function measure(trial: Trial): Promise<Sample> {
  return measureTask(trial, browser, async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer()));
}
