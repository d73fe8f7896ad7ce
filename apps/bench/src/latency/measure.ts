// The part of the latency benchmark that is the same in Node and in a page.
import { type CaseFiles, compareValues, parseCase, type TestCase } from "@sardonyx/conformance";
import { type Graph, messageOf } from "@sardonyx/core/kit";
import type { Platform } from "../platform.ts";
import { interleave, timeRuns } from "../rounds.ts";
import { backendContender, type Contender, engineContender, type Workload } from "./contenders.ts";

export interface Settings {
  readonly backends: readonly string[];
  readonly engines: readonly string[];
  readonly threads: number;
  readonly pin: readonly string[];
  readonly rounds: number;
  /** The least time of one contender's turn in a round. */
  readonly turnMs: number;
  readonly warmUpMs: number;
  /** The cases on which a contender is timed whatever its outputs. */
  readonly unchecked: readonly string[];
}

export interface CaseTimes {
  readonly name: string;
  readonly group: string;
  /** The milliseconds of one run in each round, for the contenders that gave the expected outputs. */
  readonly samples: Readonly<Record<string, readonly number[]>>;
  /** Why each of the others was not timed. */
  readonly failures: Readonly<Record<string, string>>;
}

/** How the reason starts when a contender ran, but gave other outputs than the expected ones. */
export const WRONG = "Wrong answer";

const LARGE_BYTES = 10_000_000;
/** Long enough for the idle threads of the contender before to stop spinning. */
const SETTLE_MS = 100;

function groupOf(graph: Graph, files: CaseFiles): string {
  const count = (pattern: RegExp): number => graph.nodes.filter(({ op }) => pattern.test(op)).length;
  const modelFiles = [...files].filter(([path]) => !path.startsWith("test_data_set_"));
  const size = modelFiles.reduce((sum, [, bytes]) => sum + bytes.length, 0) < LARGE_BYTES ? "small" : "large";
  if (count(/^QLinear|[qQ]uantize|Integer$/) > 0) return `${size} quantized`;
  if (size === "small") return "small float";
  return count(/^Conv$/) > count(/^(MatMul|Gemm|Attention)$/) ? "large convolutional" : "large transformer";
}

async function start(name: string, platform: Platform, workload: Workload, { backends }: Settings): Promise<Contender> {
  const [base, variant] = name.split("/");
  if (Object.hasOwn(platform.engines, base)) return engineContender(await platform.engines[base](), workload, variant);
  // `auto` chooses among the backends that are registered, wherever it stands in the list.
  for (const backend of base === "auto" ? backends : [base]) await platform.backends[backend]?.();
  return backendContender(base, workload, variant);
}

/** A time means nothing unless the answer is right. */
async function checkAnswer(contender: Contender, { dataSets, tolerance }: TestCase): Promise<void> {
  for (const [name, value] of Object.entries(await contender.answer())) {
    const difference = compareValues(value, dataSets[0].outputs[name], tolerance);
    if (difference !== undefined) throw new Error(`${WRONG}: the output ${name} ${difference}.`);
  }
}

export async function measureCase(
  name: string,
  files: CaseFiles,
  settings: Settings,
  platform: Platform,
): Promise<CaseTimes> {
  const testCase = await parseCase(name, files);
  const { data, dataSets } = testCase;
  const workload = { data, files, inputs: dataSets[0].inputs, threads: settings.threads, pins: settings.pin };
  const ready = new Map<string, Contender>();
  const failures: Record<string, string> = {};
  for (const each of [...settings.backends, ...settings.engines]) {
    let contender: Contender | undefined;
    try {
      contender = await start(each, platform, workload, settings);
      await (settings.unchecked.includes(name) ? contender.run() : checkAnswer(contender, testCase));
      await timeRuns(contender.run, settings.warmUpMs);
      ready.set(each, contender);
    } catch (error) {
      failures[each] = messageOf(error);
      await contender?.dispose();
    }
  }
  const turns = Array.from(ready.values(), ({ run }) => async (): Promise<number> => {
    if (settings.threads > 1) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    return timeRuns(run, settings.turnMs);
  });
  const times = await interleave(turns, settings.rounds);
  for (const contender of ready.values()) await contender.dispose();
  const samples = Object.fromEntries([...ready.keys()].map((each, i) => [each, times[i]]));
  return { name, group: groupOf(data.graph, files), samples, failures };
}
