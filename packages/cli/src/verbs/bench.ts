import { type KernelProfile, loadModel, type Model } from "@sardonyx/core";
import { messageOf } from "@sardonyx/core/kit";
import { amount, count } from "../arguments.ts";
import { EXIT } from "../errors.ts";
import {
  type BackendOptions,
  type Choice,
  chooseBackends,
  declareBackendOptions,
  withSettings,
} from "../model/backends.ts";
import { type Job, readJob } from "../model/feeds.ts";
import { declareTableOptions, type TableOptions } from "../model/table.ts";
import { runFor, type Timing, timed, timeInRounds } from "../model/timing.ts";
import { declareReadOptions } from "../read/options.ts";
import { formatCount, formatShare, formatTime, plural } from "../terminal/format.ts";
import type { Cell, Page } from "../terminal/page.ts";
import { shortened } from "../terminal/text.ts";
import type { Verb } from "../verb.ts";

interface Options extends TableOptions, BackendOptions {
  readonly time: number;
  readonly profile?: number | true;
}

interface Result extends Timing {
  readonly backend: string;
  /** Building, and the first run. */
  readonly startMilliseconds: number;
  readonly profile?: readonly KernelProfile[] | undefined;
}

const KERNELS_SHOWN = 15;

/** A model that has run once, and holds its inputs. */
async function start({ data, profile, runs: [feeds] }: Job, { backend, config }: Choice): Promise<Model> {
  const model = await loadModel(data, { ...profile, backend, config });
  try {
    for (const [name, value] of Object.entries(feeds)) model.writeBuffer(name, value);
    await model.run();
    return model;
  } catch (error) {
    await model.dispose();
    throw error;
  }
}

/** Recording slows a run, so the profile comes from a model of its own. */
async function profileOf(job: Job, choice: Choice, milliseconds: number): Promise<KernelProfile[] | undefined> {
  const recording = await withSettings(choice, { profile: true });
  if (recording === undefined) return undefined;
  const model = await start(job, recording);
  try {
    await runFor(model, milliseconds);
    return model.profile().toSorted((a, b) => b.milliseconds - a.milliseconds);
  } finally {
    await model.dispose();
  }
}

function showProfile(page: Page, backend: string, kernels: readonly KernelProfile[], most: number): void {
  const total = kernels.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const rows = kernels
    .slice(0, most)
    .map(({ nodes, kernel, milliseconds, gflops }) => [
      formatTime(milliseconds),
      formatShare(milliseconds / total || 0),
      gflops >= 0.05 ? gflops.toFixed(1) : "",
      kernel,
      shortened(nodes.length > 2 ? `${nodes[0]} and ${nodes.length - 1} more` : nodes.join(", ")),
    ]);
  page.heading(
    `Profile of ${backend}`,
    `(${kernels.length > most ? `the slowest ${most} of ` : ""}${plural(kernels.length, "kernel")})`,
  );
  page.table(rows, { head: ["time", "share", "GFLOP/s", "kernel", "nodes"], right: [0, 1, 2] });
}

function rowOf({ backend, milliseconds, least, most, runs, startMilliseconds }: Result, best: number): Cell[] {
  return [
    milliseconds === best ? { text: backend, tone: "green" } : backend,
    formatTime(milliseconds),
    `${(milliseconds / best).toFixed(2)}×`,
    formatTime(least),
    formatTime(most),
    formatCount(runs),
    formatTime(startMilliseconds),
  ];
}

export const bench: Verb<Options> = {
  name: "bench",
  summary: "time a model on several backends, side by side",
  examples: [
    "bench model.onnx --dim batch=1",
    "bench model.onnx photo.jpg -b jit-native,cpu-native --threads 1 --profile",
    `bench model.onnx -b jit -b 'jit={relaxedSimd: false}'`,
    `bench model.onnx -b jit-native -b 'jit-native={instructionSet: "avx2"}'`,
  ],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .argument("[inputs...]", "as for run (default: made-up values)")
      .option("-t, --time <seconds>", "for each backend", amount, 1)
      .option(
        "--profile [kernels]",
        `list the slowest kernels and their nodes, where a backend records them (default: ${KERNELS_SHOWN})`,
        count,
      );
    declareBackendOptions(
      command,
      "backends to time, or one with its config as JSON (default: all that are available)",
    );
    declareTableOptions(command, { state: true });
    declareReadOptions(command);
  },
  async run(args, options, terminal) {
    const job = await readJob(args, { ...options, random: true }, terminal);
    await job.data.loadWeights();
    const started: { choice: Choice; model: Model; startMilliseconds: number }[] = [];
    const failures: { backend: string; error: string }[] = [];
    for (const choice of await chooseBackends(options)) {
      terminal.progress(`Building on ${choice.label}`);
      await timed(() => start(job, choice)).then(
        ([model, startMilliseconds]) => started.push({ choice, model, startMilliseconds }),
        (error) => failures.push({ backend: choice.label, error: messageOf(error) }),
      );
    }
    const models = started.map(({ model }) => model);
    const timings = await timeInRounds(models, 1000 * options.time, (round, i) =>
      terminal.progress(`Round ${round}: ${started[i].choice.label}`),
    ).finally(() => Promise.all(models.map((model) => model.dispose())));
    const results: Result[] = [];
    for (const [i, { choice, startMilliseconds }] of started.entries()) {
      if (options.profile) terminal.progress(`Profiling ${choice.label}`);
      const profile = options.profile ? await profileOf(job, choice, 500 * options.time) : undefined;
      results.push({ backend: choice.label, ...timings[i], startMilliseconds, profile });
    }
    results.sort((a, b) => a.milliseconds - b.milliseconds);
    if (options.profile && !results.some(({ profile }) => profile))
      terminal.note("None of these backends records a profile, as jit and jit-native do.");
    return {
      json: { results, failures },
      exitCode: results.length === 0 || (options.backend && failures.length > 0) ? EXIT.failure : 0,
      show(page) {
        const head = ["backend", "median", "ratio", "quickest", "slowest", "runs", "to start"];
        page.table(
          results.map((result) => rowOf(result, results[0].milliseconds)),
          { head, right: [1, 2, 3, 4, 5, 6] },
        );
        for (const { backend, error } of failures)
          page
            .gap()
            .line({ text: `${backend} did not run`, tone: "yellow" })
            .paragraph(error, "  ");
        const most = typeof options.profile === "number" ? options.profile : KERNELS_SHOWN;
        for (const { backend, profile } of results) if (profile) showProfile(page, backend, profile, most);
      },
    };
  },
};
