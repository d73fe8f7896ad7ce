// The program of the process that tries the mutants: it says "ready", then answers each with its result.
import { Worker } from "node:worker_threads";
import type { CaseResult } from "@sardonyx/conformance";
import type { Mutant, Settings } from "./campaign.ts";
import { makeMutant } from "./mutate/index.ts";
import { tryModel } from "./trial.ts";
import { Fault } from "./verdict.ts";
import type { WatchdogData } from "./watchdog.ts";

const settings: Settings = JSON.parse(process.argv[2]).config;
const workerData: WatchdogData = { ...settings, trial: new Int32Array(new SharedArrayBuffer(4)) };
new Worker(new URL("./watchdog.ts", import.meta.url), { workerData }).unref();
let trials = 0;

async function answer({ name, kind, seed }: Mutant): Promise<CaseResult> {
  Atomics.store(workerData.trial, 0, ++trials);
  try {
    const outcome = await tryModel(await makeMutant(kind, seed), settings.compare, settings.backend);
    return { name, status: outcome === "ran" ? "passed" : "refused", detail: outcome };
  } catch (error) {
    return { name, status: "crashed", detail: error instanceof Fault ? error.message : (error as Error).stack };
  } finally {
    Atomics.store(workerData.trial, 0, 0);
  }
}

process.on("message", async (mutant: Mutant) => process.send?.(await answer(mutant)));
process.on("disconnect", () => process.exit());
process.send?.("ready");
