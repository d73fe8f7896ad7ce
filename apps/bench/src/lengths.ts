import { type JsonObject, loadModel, makeModelData } from "@sardonyx/core";
import { range } from "@sardonyx/core/kit";
import { node } from "./latency/index.ts";
import { DECODER, decoder } from "./made-models.ts";
import { formatRatio, formatSummary, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { pairedRatio, summarize } from "./statistics.ts";

export interface LengthSettings {
  readonly backends: readonly string[];
  readonly rounds: number;
}

interface Workload {
  /** Whether each run's cache is the one that the last run gave. */
  readonly remembers: boolean;
  readonly tokens: readonly number[];
}

const WORKLOADS: Readonly<Record<string, Workload>> = {
  "256 tokens, one at a time": { remembers: true, tokens: range(256).fill(1) },
  "100 inputs of 8 to 128 tokens": { remembers: false, tokens: range(100).map((i) => 8 + ((i * 47) % 121)) },
};

/** The time for a whole workload, from loading to the last result, so that it holds every compilation. */
export async function lengths({ backends, rounds }: LengthSettings): Promise<Report> {
  for (const backend of ["jit", ...backends]) await node.backends[backend]?.();
  const data = makeModelData(decoder());
  const width = DECODER.heads * DECODER.headWidth;
  const empty = { dims: [DECODER.heads, 0, DECODER.headWidth], data: [] };
  const contenders: [label: string, backend: string, config: JsonObject][] = [
    ["jit", "jit", {}],
    ["jit without padding", "jit", { padding: false }],
    ...backends.map((backend): [string, string, JsonObject] => [backend, backend, {}]),
  ];

  async function time({ remembers, tokens }: Workload, backend: string, config: JsonObject): Promise<number> {
    const start = performance.now();
    const caches = range(2 * DECODER.layers).map((i) => ({
      name: `past${i}`,
      feedback: `present${i}`,
      initial: empty,
    }));
    const model = await loadModel(data, { backend, config: { ...config, threads: 1 }, inputs: caches, outputs: ["y"] });
    for (const count of tokens) {
      await model.infer({ x: { dims: [count, width], data: new Float32Array(count * width).map((_, i) => i % 7) } });
      if (!remembers) model.reset();
    }
    const elapsed = performance.now() - start;
    await model.dispose();
    return elapsed;
  }

  const results = [];
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const turns = contenders.map(
      ([, backend, config]) =>
        () =>
          time(workload, backend, config),
    );
    const samples = await interleave(turns, rounds);
    results.push(...samples.map((times, i) => ({ name, contender: contenders[i][0], times, jit: samples[0] })));
  }
  const rows = results.map(({ name, contender, times, jit }) => [
    name,
    contender,
    formatSummary(summarize(times)),
    formatRatio(pairedRatio(times, jit)),
  ]);
  return { text: table(["Workload", "Backend", "ms", "Against jit"], rows), results };
}
