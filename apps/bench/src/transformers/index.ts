import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { formatNumber, formatRatio, formatSummary, type Report, table } from "../report.ts";
import { interleave } from "../rounds.ts";
import { pairedRatio, summarize } from "../statistics.ts";
import { type Host, inChromium, inNode } from "./hosts.ts";

export interface TransformersSettings {
  readonly filter?: RegExp;
  readonly rounds: number;
  readonly threads?: number;
  readonly provider?: string;
  readonly chromium: boolean;
}

interface Job {
  readonly task: string;
  readonly model: string;
  readonly dtype: string;
}

type Answer = string | readonly number[];

interface Side {
  /** From `pipeline()` to the first answer. */
  readonly firstMs: number;
  readonly jobMs: readonly number[];
  readonly codeBytes: number | undefined;
  readonly answer: Answer;
}

const JOBS: Readonly<Record<string, Job>> = {
  embeddings: { task: "feature-extraction", model: "embeddings", dtype: "fp32" },
  "embeddings-q8": { task: "feature-extraction", model: "embeddings", dtype: "q8" },
  chat: { task: "text-generation", model: "chat", dtype: "fp32" },
  "chat-q8": { task: "text-generation", model: "chat", dtype: "q8" },
  "chat-q4": { task: "text-generation", model: "chat", dtype: "q4" },
  whisper: { task: "automatic-speech-recognition", model: "whisper", dtype: "fp32" },
  detr: { task: "object-detection", model: "detr", dtype: "fp32" },
};

/** The engine's side, then Sardonyx's. */
async function measure({ task, model, dtype }: Job, models: string, settings: TransformersSettings): Promise<Side[]> {
  const { threads, provider, rounds } = settings;
  const inputs = JSON.parse(readFileSync(join(models, "inputs.json"), "utf8"));
  const hosts: Host[] = [];
  try {
    const firsts = [];
    for (const isSwitched of [false, true]) {
      const host = await (settings.chromium ? inChromium : inNode)(models, isSwitched);
      hosts.push(host);
      const executionProviders = isSwitched && provider !== undefined ? [provider] : undefined;
      const options = { dtype, session_options: { intraOpNumThreads: threads, executionProviders } };
      const request = { task, model, options, inputs, threads, ...host.setting };
      firsts.push(await host.call<{ milliseconds: number; answer: Answer }>("load", request));
    }
    const samples = await interleave(
      hosts.map((host) => () => host.call<number>("time")),
      rounds,
    );
    return firsts.map(({ milliseconds, answer }, i) => ({
      firstMs: milliseconds,
      jobMs: samples[i],
      codeBytes: hosts[i].codeBytes(),
      answer,
    }));
  } finally {
    for (const host of hosts) await host.close();
  }
}

function describeAgreement(theirs: Answer, ours: Answer): string {
  if (typeof theirs === "string" || typeof ours === "string") {
    const first = Array.from(`${theirs}\0`).findIndex((character, i) => character !== [...`${ours}\0`][i]);
    return first < 0 ? "same text" : `differs from character ${first}`;
  }
  if (theirs.length !== ours.length) return `${ours.length} numbers for ${theirs.length}`;
  return `within ${theirs.reduce((most, value, i) => Math.max(most, Math.abs(value - ours[i])), 0).toExponential(0)}`;
}

/** Whole calls of unmodified transformers.js, on onnxruntime and after the one-line switch. */
export async function transformers(root: string, settings: TransformersSettings): Promise<Report> {
  const results = [];
  for (const [name, job] of Object.entries(JOBS)) {
    if (!(settings.filter?.test(name) ?? true)) continue;
    const [engine, sardonyx] = await measure(job, resolve(root, "transformers"), settings);
    results.push({ name, engine, sardonyx });
  }
  const rows = results.map(({ name, engine, sardonyx }) => [
    name,
    ...[engine, sardonyx].map(({ jobMs }) => formatSummary(summarize(jobMs))),
    formatRatio(pairedRatio(engine.jobMs, sardonyx.jobMs)),
    [engine, sardonyx].map(({ firstMs }) => formatNumber(firstMs)).join(" / "),
    describeAgreement(engine.answer, sardonyx.answer),
    ...(settings.chromium
      ? [[engine, sardonyx].map(({ codeBytes = 0 }) => formatNumber(codeBytes / 1e3)).join(" / ")]
      : []),
  ]);
  const header = [
    "Job",
    `onnxruntime-${settings.chromium ? "web" : "node"} ms`,
    "Sardonyx ms",
    "Speed-up",
    "Load and first job, ms",
    "Answers",
  ];
  return { text: table(settings.chromium ? [...header, "Gzipped code, KB"] : header, rows), results };
}
