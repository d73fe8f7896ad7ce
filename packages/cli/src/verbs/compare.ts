import { compareBackends, loadModel, type ValueComparison } from "@sardonyx/core";
import { messageOf, quote } from "@sardonyx/core/kit";
import { amount } from "../arguments.ts";
import { EXIT, misuse } from "../errors.ts";
import { type BackendOptions, type Choice, chooseBackends, declareBackendOptions } from "../model/backends.ts";
import { type Job, readJob } from "../model/feeds.ts";
import { declareTableOptions, type TableOptions } from "../model/table.ts";
import { declareReadOptions } from "../read/options.ts";
import { plural } from "../terminal/format.ts";
import type { Cell, Page } from "../terminal/page.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { shortened } from "../terminal/text.ts";
import type { Verb } from "../verb.ts";

interface Options extends TableOptions, BackendOptions {
  readonly tolerance?: number;
  readonly all?: boolean;
}

/** The values shown on each side of the first difference. */
const CONTEXT = 3;

const formatError = (error: number): string =>
  error === 0 ? "0" : Number.isFinite(error) ? error.toExponential(1) : "unlike";

/** Every available backend that takes the model, with `reference` first. */
async function ableBackends({ data, profile }: Job, options: Options, terminal: Terminal): Promise<Choice[]> {
  const able: Choice[] = [];
  for (const choice of await chooseBackends(options)) {
    const { backend, config } = choice;
    terminal.progress(`Building on ${backend}`);
    try {
      await (await loadModel(data, { ...profile, backend, config })).dispose();
      able.splice(backend === "reference" ? 0 : able.length, 0, choice);
    } catch (error) {
      terminal.note(`${backend} is left out. ${messageOf(error).replace(/\s*\n\s*/g, " ")}`);
    }
  }
  return able;
}

function showValues(page: Page, values: readonly ValueComparison[], backends: readonly string[]): void {
  const rowOf = ({ name, op, errors, differsOn }: ValueComparison): Cell[] => [
    shortened(op),
    ...backends.map((backend): Cell => {
      const text = formatError(errors[backend]);
      return differsOn.includes(backend) ? { text: `* ${text}`, tone: "red" } : text;
    }),
    shortened(name),
  ];
  page.table(values.map(rowOf), { head: ["operator", ...backends, "value"], right: backends.map((_, i) => i + 1) });
}

export const compare: Verb<Options> = {
  name: "compare",
  summary: "find the first node where backends differ",
  examples: [
    "compare model.onnx photo.png",
    "compare model.onnx input.npy -b reference,jit-native --tolerance 1e-5 --all",
  ],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .argument("[inputs...]", "as for run (default: made-up values)")
      .option(
        "--tolerance <share>",
        "of a value's largest magnitude (default: 1e-4, 1e-2 for narrow floats, 0 for integers)",
        amount,
      )
      .option("--all", "list every value's error");
    declareBackendOptions(
      command,
      "backends to compare with the first of them (default: reference, then all that can run it)",
    );
    declareTableOptions(command, { state: true });
    declareReadOptions(command);
  },
  async run(args, options, terminal) {
    const job = await readJob(args, { ...options, random: true }, terminal);
    await job.data.loadWeights();
    if (job.runs.length > 1) terminal.note(`Only the first of ${job.runs.length} runs is compared.`);
    const named = options.backend && (await chooseBackends(options));
    if (named?.length === 1 && named[0].backend !== "reference")
      named.unshift({ backend: "reference", config: {}, label: "reference" });
    const choices = named ?? (await ableBackends(job, options, terminal));
    if (choices.length < 2)
      misuse(
        `A comparison takes two backends that run the model, but there ${choices.length ? `is only ${choices[0].label}` : "are none"}.`,
      );
    terminal.progress(`Running on ${choices.map(({ label }) => label).join(", ")}`);
    const { baseline, values, firstDifference } = await compareBackends(job.data, job.runs[0], choices, {
      ...job.profile,
      tolerance: options.tolerance,
    });
    const others = Object.keys(values[0]?.errors ?? {});
    return {
      json: { baseline, firstDifference: firstDifference ?? null, values },
      exitCode: firstDifference ? EXIT.difference : 0,
      show(page) {
        const summaryOf = (backend: string): Cell[] => {
          const differing = values.filter(({ differsOn }) => differsOn.includes(backend)).length;
          const largest = values.reduce((most, { errors }) => Math.max(most, errors[backend]), 0);
          const verdict: Cell =
            differing > 0 ? { text: `differs in ${differing}`, tone: "red" } : { text: "agrees", tone: "green" };
          return [backend, verdict, formatError(largest)];
        };
        page.heading(`${plural(values.length, "value")} against ${baseline}`);
        page.table(others.map(summaryOf), { head: ["backend", "verdict", "largest error"], right: [2] });
        if (firstDifference)
          page.heading("The first difference is at", `${firstDifference.op} node ${quote(firstDifference.node)}`);
        const at = firstDifference ? values.indexOf(firstDifference) : undefined;
        if (options.all) showValues(page.gap(), values, others);
        else if (at !== undefined) showValues(page, values.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1), others);
      },
    };
  },
};
