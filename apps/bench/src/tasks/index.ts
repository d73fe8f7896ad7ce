import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "@sardonyx/core/kit";
import { forChromium } from "../names.ts";
import type { Report } from "../report.ts";
import { interleave } from "../rounds.ts";
import { tasksBrief } from "./brief.ts";
import { TASKS } from "./catalog.ts";
import { figuresOf } from "./figures.ts";
import type { Sample, Trial } from "./measure.ts";
import { type Outcome, tasksText } from "./report.ts";
import { inChromium, inNode } from "./trials.ts";

export interface TaskSettings {
  readonly backends: readonly string[];
  readonly engines: readonly string[];
  readonly rounds: number;
  readonly threads: number;
  readonly long: boolean;
  readonly chromium: boolean;
}

/** The engine whose answers are taken to be right. */
const JUDGE = "onnxruntime-node";

export function taskNames(root: string): string[] {
  return Object.keys(TASKS).filter((name) => existsSync(join(root, name, "inputs.json")));
}

async function runTask(task: string, folder: string, settings: TaskSettings): Promise<Outcome[]> {
  const { backends, engines, threads, long } = settings;
  const sideFiles = readdirSync(folder).filter((file) => /\.onnx[._]data$/.test(file));
  const failures = new Map<string, string>();
  async function attempt(contender: string, run: (trial: Trial) => Promise<Sample>): Promise<Sample | undefined> {
    if (failures.has(contender)) return undefined;
    if (process.stderr.isTTY) console.error(`${task} on ${contender}`);
    try {
      return await run({ task, contender, folder, sideFiles, backends, threads, long });
    } catch (error) {
      failures.set(contender, messageOf(error));
      return undefined;
    }
  }
  const contenders = [...backends, ...engines];
  const turns = contenders.map((contender) => () => attempt(contender, settings.chromium ? inChromium : inNode));
  const samples = await interleave(turns, settings.rounds);
  const expected = contenders.includes(JUDGE) ? samples[contenders.indexOf(JUDGE)][0] : await attempt(JUDGE, inNode);
  const { unit, check } = TASKS[task];
  // The judge is listed when it fails, to say why the answers are unchecked.
  return [...new Set([...contenders, ...failures.keys()])].map((contender, i) => {
    const failure = failures.get(contender);
    const own = failure === undefined ? samples[i].filter((sample) => sample !== undefined) : [];
    const verdicts = expected === undefined ? [] : own.map(({ answer }) => check(answer, expected.answer));
    const verdict = verdicts.find(({ isRight }) => !isRight) ?? verdicts[0];
    return { task, contender, unit, rounds: own.map(figuresOf), verdict, failure };
  });
}

/** Whole jobs from loading to the last result, so that every compilation and pause is counted. */
export async function tasks(
  root: string,
  names: readonly string[],
  wanted: TaskSettings,
): Promise<Report & { hasWrongAnswers: boolean }> {
  const settings = wanted.chromium ? forChromium(wanted) : wanted;
  const outcomes: Outcome[] = [];
  for (const name of names) outcomes.push(...(await runTask(name, resolve(root, name), settings)));
  const runtime = settings.chromium ? "Chromium" : `Node ${process.versions.node}`;
  const heading = `${runtime}, threads: ${settings.threads}, rounds: ${settings.rounds}. Medians, with answers checked against ${JUDGE}.`;
  return {
    text: tasksText(heading, outcomes, settings.engines),
    brief: tasksBrief(outcomes, settings),
    results: { runtime, settings, outcomes },
    hasWrongAnswers: outcomes.some(({ verdict }) => verdict?.isRight === false),
  };
}
