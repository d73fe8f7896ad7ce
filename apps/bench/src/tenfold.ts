import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Graph } from "@sardonyx/core";
import { chain, dense, fileOf } from "./made-models.ts";
import { type ProbeResult, runProbe } from "./probe.ts";
import { formatNumber, formatRatio, grid, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { pairedRatio, summarize } from "./statistics.ts";

export interface TenfoldSettings {
  readonly backends: readonly string[];
  readonly rounds: number;
  readonly filter?: RegExp | undefined;
}

/** Each gives a model at 1 or 10 times its usual size. */
const AXES: Readonly<Record<string, (times: number) => Graph>> = {
  "batch 1,024": (times) => dense({ batch: 1024 * times, width: 256, layers: 4, bias: 1 }),
  "2,000 nodes": (times) => chain(2000 * times),
  "file of 34 MB": (times) => dense({ batch: 1, width: 1024, layers: 8 * times, bias: 1 }),
};

function cells(usual: readonly ProbeResult[], tenfold: readonly ProbeResult[]): string[] {
  return [(sample: ProbeResult) => sample.milliseconds, (sample: ProbeResult) => sample.addedBytes / 1e6].flatMap(
    (figure) => {
      const [small, large] = [usual.map(figure), tenfold.map(figure)];
      const [from, to] = [small, large].map((samples) => formatNumber(summarize(samples).median));
      return [`${from} → ${to}`, formatRatio(pairedRatio(large, small))];
    },
  );
}

/** What ten times the batch, the nodes or the file costs to load and run once, each in a fresh process. */
export async function tenfold({ backends, rounds, filter }: TenfoldSettings): Promise<Report> {
  const folder = mkdtempSync(join(tmpdir(), "sardonyx-tenfold-"));
  function saved(name: string, graph: Graph): string {
    writeFileSync(join(folder, name), fileOf(graph));
    return join(folder, name);
  }
  const results = [];
  try {
    const tinyPath = saved("tiny.onnx", dense({ batch: 1, width: 8, layers: 1, bias: 1 }));
    for (const [axis, make] of Object.entries(AXES).filter(([name]) => filter?.test(name) ?? true)) {
      const paths = [1, 10].map((times) => saved(`${times}.onnx`, make(times)));
      for (const backend of backends) {
        const probes = paths.map((path) => () => runProbe("load-and-run", { backend, path, tinyPath }));
        const [usual, larger] = await interleave(probes, rounds);
        results.push({ axis, backend, usual, tenfold: larger });
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const rows = results.map((result) => [result.axis, result.backend, ...cells(result.usual, result.tenfold)]);
  const axes = results.map(({ axis }) => axis);
  const brief = grid("Time, memory", backends, axes, (backend, axis) => {
    const [, , , time, , memory] = rows.find((row) => row[0] === axis && row[1] === backend) ?? [];
    return `${time}, ${memory}`;
  });
  return { text: table(["Ten times", "Backend", "ms", "Time", "Added MB", "Memory"], rows), brief, results };
}
