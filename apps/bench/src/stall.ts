import { join } from "node:path";
import { type FolderSource, loadCase } from "@sardonyx/conformance/node";
import { tensorInputs } from "./latency/contenders.ts";
import { runProbe } from "./probe.ts";
import { formatNumber, type Report, table } from "./report.ts";
import { summarize } from "./statistics.ts";

export interface StallSettings {
  readonly backends: readonly string[];
  readonly runs: number;
  readonly chromium?: boolean;
}

/** In milliseconds: the longest stall in each phase, and the time of each run. */
interface Stalls {
  readonly loading: number;
  readonly running: number;
  readonly times: readonly number[];
}

async function inNode(folder: string, task: object): Promise<Stalls> {
  return (await runProbe<Stalls>("stalls-in-node", { ...task, source: join(folder, "model.onnx") })).found;
}

async function inChromium(folder: string, task: object): Promise<Stalls> {
  const { openModule } = await import("@sardonyx/test-browser");
  const entry = new URL("./probes/stalls-in-page.js", import.meta.url);
  const options = { isolated: true, folders: { "/case": folder } };
  const browser = await openModule<{ measureStalls(task: object): Stalls }>(entry, options);
  return browser.call("measureStalls", { ...task, source: "/case/model.onnx" }).finally(browser.close);
}

/** How long the event loop stands still while a model loads and runs, on the calling thread and in a worker. */
export async function stall(
  cases: readonly FolderSource[],
  { backends, runs, chromium }: StallSettings,
): Promise<Report> {
  const results = [];
  for (const source of cases) {
    const tensors = tensorInputs((await loadCase(source)).dataSets[0].inputs);
    for (const backend of backends.filter((name) => !chromium || name !== "cpu-native")) {
      for (const worker of [false, true]) {
        const stalls = await (chromium ? inChromium : inNode)(source.folder, { backend, worker, tensors, runs });
        results.push({ name: source.name, backend, worker, ...stalls });
      }
    }
  }
  const rows = results.map(({ name, backend, worker, loading, running, times }) => [
    ...[name, backend, `${worker}`],
    ...[loading, running, summarize(times).median].map(formatNumber),
  ]);
  const header = ["Model", "Backend", "worker", "Stall while loading, ms", "Stall while running, ms", "A run, ms"];
  return { text: table(header, rows), results };
}
