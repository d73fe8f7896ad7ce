import { join } from "node:path";
import { type FolderSource, loadCase } from "@sardonyx/conformance/node";
import { tensorInputs } from "./latency/contenders.ts";
import { runProbe } from "./probe.ts";
import { formatNumber, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { summarize } from "./statistics.ts";

export interface StallSettings {
  readonly backends: readonly string[];
  readonly runs: number;
  readonly rounds: number;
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

function cells(samples: readonly Stalls[]): string[] {
  const median = (values: readonly number[]): number => summarize(values).median;
  const running = samples.map((sample) => sample.running);
  const loading = samples.map((sample) => sample.loading);
  const times = samples.flatMap((sample) => sample.times);
  return [median(loading), median(running), Math.max(...running), median(times)].map(formatNumber);
}

/** How long the event loop stands still while a model loads and runs, on the calling thread and in a worker. */
export async function stall(
  cases: readonly FolderSource[],
  { backends, runs, rounds, chromium }: StallSettings,
): Promise<Report> {
  const setups = backends
    .filter((backend) => !chromium || backend !== "cpu-native")
    .flatMap((backend) => [false, true].map((worker) => ({ backend, worker })));
  const measure = chromium ? inChromium : inNode;
  const results = [];
  for (const source of cases) {
    const tensors = tensorInputs((await loadCase(source)).dataSets[0].inputs);
    const probes = setups.map((setup) => () => measure(source.folder, { ...setup, tensors, runs }));
    const samples = await interleave(probes, rounds);
    results.push(...setups.map((setup, index) => ({ name: source.name, ...setup, samples: samples[index] })));
  }
  const rows = results.map(({ name, backend, worker, samples }) => [name, backend, `${worker}`, ...cells(samples)]);
  const stalls = ["Stall while loading, ms", "Stall while running, ms", "In the worst round, ms"];
  return { text: table(["Model", "Backend", "worker", ...stalls, "A run, ms"], rows), results };
}
