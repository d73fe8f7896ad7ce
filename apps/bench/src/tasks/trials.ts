// Where a trial runs. Each has a process or a browser to itself, so that none inherits compiled code or memory.
import { runProbe } from "../probe.ts";
import type { Sample, Trial } from "./measure.ts";

export async function inNode(trial: Trial): Promise<Sample> {
  // Only the engine on WebAssembly needs to be told of side files.
  const sideFiles = trial.contender === "onnxruntime-web" ? trial.sideFiles : [];
  const { found, peakBytes } = await runProbe<Sample>("task", { ...trial, sideFiles }, process.execArgv);
  return { ...found, peakBytes };
}

export async function inChromium(trial: Trial): Promise<Sample> {
  const { openModule } = await import("@sardonyx/test-browser");
  // Isolation gives the page threads and a finer clock.
  const browser = await openModule<typeof import("./page.ts")>(new URL("./page.ts", import.meta.url), {
    isolated: true,
    folders: { "/task": trial.folder },
  });
  try {
    return await browser.call("measure", { ...trial, folder: new URL("/task", browser.page.url()).href });
  } finally {
    await browser.close();
  }
}
