import { join } from "node:path";
import { type FolderSource, loadCase } from "@sardonyx/conformance/node";
import { tensorInputs } from "./latency/contenders.ts";
import { runsInChromium } from "./names.ts";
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

/** In milliseconds: the longest stall in each phase, the time of each run, and how long each phase lasted. */
interface Stalls {
  readonly loading: number;
  readonly running: number;
  readonly times: readonly number[];
  readonly spans: { readonly loadingMs: number; readonly runningMs: number };
}

interface Sample extends Stalls {
  /** The longest stall of a process or a page that does nothing for as long. */
  readonly bare: number | undefined;
}

interface Place {
  work(folder: string, task: object): Promise<Stalls>;
  idle(spans: Stalls["spans"]): Promise<number>;
}

const inNode: Place = {
  work: async (folder, task) =>
    (await runProbe<Stalls>("stalls-in-node", { ...task, source: join(folder, "model.onnx") })).found,
  idle: async (spans) => (await runProbe<number>("idle-in-node", spans)).found,
};

async function callInPage<Result>(probe: string, name: string, task: object, folders = {}): Promise<Result> {
  const { openModule } = await import("@sardonyx/test-browser");
  const entry = new URL(`./probes/${probe}.js`, import.meta.url);
  const browser = await openModule<Record<string, (task: object) => Result>>(entry, { isolated: true, folders });
  return browser.call(name, task).finally(browser.close);
}

const inChromium: Place = {
  work: (folder, task) =>
    callInPage("stalls-in-page", "measureStalls", { ...task, source: "/case/model.onnx" }, { "/case": folder }),
  idle: (spans) => callInPage("timers", "measureIdling", spans),
};

function cells(samples: readonly Sample[]): string[] {
  const median = (values: readonly number[]): string => formatNumber(summarize(values).median);
  const withWorst = (values: readonly number[]): string =>
    values.length === 0 ? "" : `${median(values)} (${formatNumber(Math.max(...values))})`;
  return [
    median(samples.map(({ loading }) => loading)),
    withWorst(samples.map(({ running }) => running)),
    withWorst(samples.flatMap(({ bare }) => bare ?? [])),
    median(samples.flatMap(({ times }) => times)),
  ];
}

/** How long the event loop stands still while a model loads and runs, on the calling thread and in a worker. */
export async function stall(
  cases: readonly FolderSource[],
  { backends, runs, rounds, chromium }: StallSettings,
): Promise<Report> {
  const setups = backends
    .filter((backend) => !chromium || runsInChromium(backend))
    .flatMap((backend) => [false, true].map((worker) => ({ backend, worker })));
  const place = chromium ? inChromium : inNode;
  const results = [];
  for (const source of cases) {
    const tensors = tensorInputs((await loadCase(source)).dataSets[0].inputs);
    const probes = setups.map((setup) => async (): Promise<Sample> => {
      const stalls = await place.work(source.folder, { ...setup, tensors, runs });
      // Without a worker the stall is the run itself, and needs no comparison.
      return { ...stalls, bare: setup.worker ? await place.idle(stalls.spans) : undefined };
    });
    const samples = await interleave(probes, rounds);
    results.push(...setups.map((setup, index) => ({ name: source.name, ...setup, samples: samples[index] })));
  }
  const rows = results.map(({ name, backend, worker, samples }) => [name, backend, `${worker}`, ...cells(samples)]);
  const stalls = ["Pause while loading, ms", "While running", `In a bare ${chromium ? "page" : "process"}`];
  return { text: table(["Model", "Backend", "worker", ...stalls, "A run, ms"], rows), results };
}
