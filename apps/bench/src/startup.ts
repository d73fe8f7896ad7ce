import { type FolderSource, loadCase } from "@sardonyx/conformance/node";
import { messageOf } from "@sardonyx/core/kit";
import { tensorInputs } from "./latency/contenders.ts";
import type { Settings } from "./latency/measure.ts";
import { type ProbeResult, runProbe } from "./probe.ts";
import { formatNumber, formatRatio, formatSummary, grid, paragraphs, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { pairedRatio, type Summary, summarize } from "./statistics.ts";

type StartupSettings = Pick<Settings, "backends" | "engines" | "pin" | "rounds">;

type Startup = { readonly name: string; readonly contender: string } & (
  | { readonly milliseconds: Summary; readonly peakBytes: number; readonly speedUp: number | undefined }
  | { readonly failure: string }
);

const BASELINE = "onnxruntime-web";

async function measureStartup(source: FolderSource, settings: StartupSettings): Promise<Startup[]> {
  const { name, folder } = source;
  const contenders = [...settings.backends, ...settings.engines];
  const task = { folder, tensors: tensorInputs((await loadCase(source)).dataSets[0].inputs), pins: settings.pin };
  const turns = contenders.map((contender) => () => runProbe("first-result", { ...task, contender }).catch(messageOf));
  const samples = await interleave(turns, settings.rounds);
  const timed = samples.map((all) => all.find((each) => typeof each === "string") ?? (all as ProbeResult[]));
  const timesOf = (all: ProbeResult[]): number[] => all.map(({ milliseconds }) => milliseconds);
  const baseline = timed[contenders.indexOf(BASELINE)];
  return timed.map((all, i) => {
    if (typeof all === "string") return { name, contender: contenders[i], failure: all };
    return {
      name,
      contender: contenders[i],
      milliseconds: summarize(timesOf(all)),
      peakBytes: summarize(all.map(({ peakBytes }) => peakBytes)).median,
      speedUp: Array.isArray(baseline) ? pairedRatio(timesOf(baseline), timesOf(all)) : undefined,
    };
  });
}

function briefOf(results: readonly Startup[]): string {
  const [contenders, names] = [results.map(({ contender }) => contender), results.map(({ name }) => name)];
  return grid("First result", contenders, names, (contender, name) => {
    const found = results.find((each) => each.name === name && each.contender === contender);
    if (found === undefined || "failure" in found) return "fails";
    return `${formatNumber(found.milliseconds.median)} ms (${formatNumber(found.peakBytes / 1e6)} MB)`;
  });
}

/** From import to first result in a fresh process, with its peak memory. */
export async function startup(cases: readonly FolderSource[], settings: StartupSettings): Promise<Report> {
  const results: Startup[] = [];
  for (const source of cases) results.push(...(await measureStartup(source, settings)));
  const rows = results.map((each) => [
    `${each.name} on ${each.contender}`,
    ...("failure" in each
      ? ["fails"]
      : [formatSummary(each.milliseconds), formatRatio(each.speedUp), formatNumber(each.peakBytes / 1e6)]),
  ]);
  const failures = results.flatMap((each) =>
    "failure" in each ? `- ${each.name} on ${each.contender}: ${each.failure}` : [],
  );
  const header = [`Node ${process.versions.node}`, "First result, ms", `Sooner than ${BASELINE}`, "Peak MB"];
  return { text: paragraphs(table(header, rows), failures.join("\n")), brief: briefOf(results), results };
}
