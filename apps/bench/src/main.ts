import { existsSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { type FolderSource, findCases } from "@sardonyx/conformance/node";
import { Command, InvalidArgumentError, Option } from "commander";
import { graphs } from "./graphs.ts";
import { latencyInChromium, latencyInNode } from "./latency/index.ts";
import { memory } from "./memory.ts";
import { node } from "./node-platform.ts";
import { checkRecordable, record } from "./record/index.ts";
import type { Report } from "./report.ts";
import { scaling } from "./scaling.ts";
import { soak } from "./soak.ts";
import { stall } from "./stall.ts";
import { startup } from "./startup.ts";
import { taskNames, tasks } from "./tasks/index.ts";
import { tenfold } from "./tenfold.ts";

// The raw native engine would otherwise send telemetry.
process.env.ORT_DISABLE_TELEMETRY ??= "1";

const fastBackends = Object.keys(node.backends);
const cpuBackends = ["reference", ...fastBackends];

const program = new Command("bench").description("Measures Sardonyx against the raw engines.");

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Expected a whole number over 0.");
  return Number(text);
}

function list(text: string): string[] {
  return text.split(",").filter(Boolean);
}

/** A case keeps its parent folder's name only where that tells it from another. */
function withShortNames(cases: readonly FolderSource[]): FolderSource[] {
  const isUnique = (name: string): boolean => cases.filter(({ folder }) => basename(folder) === name).length === 1;
  return cases.map((each) => (isUnique(basename(each.folder)) ? { ...each, name: basename(each.folder) } : each));
}

function casesIn(folders: readonly string[], { filter }: { filter?: RegExp }): FolderSource[] {
  for (const folder of folders) if (!existsSync(folder)) program.error(`There is no folder ${folder}.`);
  const cases = withShortNames(folders.flatMap(findCases)).filter(({ name }) => filter?.test(name) ?? true);
  return cases.length > 0 ? cases : program.error(`No case with a model.onnx matches in ${folders.join(", ")}.`);
}

function benchmark(name: string, description: string): Command {
  return program
    .command(name, { isDefault: name === "latency" })
    .description(description)
    .option("--json <file>", "also write the results as JSON")
    .option("--record", "replace this benchmark's tables in docs/benchmarks.md")
    .hook("preAction", (command) => {
      if (command.opts().record) checkRecordable(command);
    });
}

function onCases(command: Command): Command {
  return command
    .argument("<folders...>", "cases in ONNX's test layout, or folders of them")
    .option("-f, --filter <regex>", "only the cases whose names match", (text) => new RegExp(text));
}

function withContenders(command: Command, backends: readonly string[], rounds: number): Command {
  return onCases(command)
    .option("-b, --backends <names>", "our backends, with commas between", list, [...backends])
    .option("-e, --engines <names>", "the raw engines, with commas between", list, Object.keys(node.engines))
    .option("-p, --pin <names>", "inputs that our backends take as constants, where a case has them", list, [])
    .option("-r, --rounds <count>", "how many rounds", count, rounds);
}

async function show(report: Report, command: Command): Promise<void> {
  const { text, results } = report;
  const { json, record: isRecorded } = command.opts();
  console.log(text);
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.versions.node };
  if (json !== undefined) writeFileSync(json, `${JSON.stringify({ version: 1, machine, results }, null, 2)}\n`);
  if (isRecorded) await record(report, command);
}

withContenders(benchmark("latency", "the time of one run"), [...fastBackends, "auto"], 11)
  .option("-t, --threads <count>", "threads for every contender", count, 1)
  .option("--turn-ms <count>", "the least time of a contender's turn in a round", count, 25)
  .option("--warm-up-ms <count>", "how long each contender runs before the rounds", count, 300)
  .option(
    "--no-check [regex]",
    "do not check the outputs, of any case or of those that match",
    (text) => new RegExp(text),
  )
  .option("--chromium", "run in Chromium, and not in this Node")
  .action(async (folders, { filter, json, record, chromium, check, ...settings }, command) => {
    const cases = casesIn(folders, { filter });
    const unchecked = cases
      .map(({ name }) => name)
      .filter((name) => (check instanceof RegExp ? check.test(name) : !check));
    await show(await (chromium ? latencyInChromium : latencyInNode)(cases, { ...settings, unchecked }), command);
  });

withContenders(
  benchmark("startup", "from import to first result, with peak memory (build first)"),
  fastBackends,
  5,
).action(async (folders, options, command) => show(await startup(casesIn(folders, options), options), command));

onCases(benchmark("memory", "what ModelData adds to peak memory (build first)")).action(
  async (folders, options, command) => show(await memory(casesIn(folders, options)), command),
);

onCases(benchmark("size", "the code that a page fetches to run a model on jit (build first)")).action(
  async (folders, options, command) => show(await (await import("./size.ts")).size(casesIn(folders, options)), command),
);

function onSizes(command: Command): Command {
  return command.option(
    "-n, --nodes <counts>",
    "the sizes, with commas between",
    (text) => text.split(",").map(count),
    [1000, 10_000, 100_000],
  );
}

onSizes(benchmark("graphs", "the cost of building and rewriting a node as graphs grow")).action(
  async (options, command) => show(await graphs(options.nodes), command),
);

onSizes(benchmark("scaling", "the cost of a node as graphs grow"))
  .option("-b, --backends <names>", "the backends to build on", list, ["reference", "jit-native", "jit"])
  .action(async (options, command) => show(await scaling(options.nodes, options.backends), command));

benchmark("tasks", "chat, speech, detection and embeddings, on inputs whose sizes change")
  .argument("<folder>", "what scripts/make_task_models.py made")
  .option("-f, --filter <regex>", "only the tasks whose names match", (text) => new RegExp(text))
  .option("-b, --backends <names>", "our backends, with commas between", list, ["jit-native", "jit"])
  .option("-e, --engines <names>", "the raw engines, with commas between", list, Object.keys(node.engines))
  .option("-r, --rounds <count>", "how many rounds", count, 1)
  .option("-t, --threads <count>", "threads for every contender", count, 1)
  .option("--long", "chat for eight turns, up to a cache of 2,000", false)
  .option("--chromium", "run in Chromium, and not in Node", false)
  .action(async (folder, { filter, json, record, ...settings }, command) => {
    const names = taskNames(folder).filter((name) => filter?.test(name) ?? true);
    if (names.length === 0) program.error(`No task matches in ${folder}. scripts/make_task_models.py makes them.`);
    const report = await tasks(folder, names, settings);
    await show(report, command);
    if (report.hasWrongAnswers) process.exitCode = 1;
  });

benchmark("transformers", "transformers.js on onnxruntime, and switched to Sardonyx (build first)")
  .argument("<folder>", "what scripts/make_task_models.py made")
  .option("-f, --filter <regex>", "only the jobs whose names match", (text) => new RegExp(text))
  .option("-r, --rounds <count>", "how many rounds", count, 5)
  .option("-t, --threads <count>", "threads for both (default: each one's own choice)", count)
  .option("-b, --provider <name>", "the backend that Sardonyx uses (default: auto)")
  .option("--chromium", "run in Chromium, and not in Node", false)
  .action(async (folder, options, command) =>
    show(await (await import("./transformers/index.ts")).transformers(folder, options), command),
  );

benchmark("hand-fed", "a cache that is fed back by hand, against feedback")
  .argument("<model>", "a chat model exported by Optimum, such as chat-int8/model.onnx of the task models")
  .option("-b, --backends <names>", "our backends, with commas between", list, ["jit", "jit-native"])
  .option("--prompt <count>", "how many tokens the cache starts with", count, 500)
  .option("-r, --rounds <count>", "how many rounds", count, 7)
  .action(async (path, options, command) =>
    show(await (await import("./hand-fed.ts")).handFed(path, options), command),
  );

benchmark("tenfold", "what ten times the batch, nodes or file costs (build first)")
  .option("-b, --backends <names>", "our backends, with commas between", list, cpuBackends)
  .option("-f, --filter <regex>", "only the rows that match, of batch, nodes and file", (text) => new RegExp(text))
  .option("-r, --rounds <count>", "how many rounds", count, 3)
  .action(async (options, command) => show(await tenfold(options), command));

benchmark("soak", "answers and memory over many overlapping calls and many builds (build first)")
  .option("-b, --backends <names>", "our backends, with commas between", list, cpuBackends)
  .option("--calls <count>", "how many calls", count, 200_000)
  .option("--cycles <count>", "how many times to build and dispose", count, 500)
  .addOption(new Option("--worker [kind]", "build with worker: true, or in a process").choices(["process"]))
  .action(async (options, command) => {
    const report = await soak(options);
    await show(report, command);
    if (report.results.some(({ calls, cycles }) => calls.wrong + cycles.wrong > 0)) process.exitCode = 1;
  });

onCases(benchmark("stall", "how long the event loop stands still, with and without a worker (build first)"))
  .option("-b, --backends <names>", "our backends, with commas between", list, fastBackends)
  .option("--runs <count>", "how many runs in a round", count, 20)
  .option("-r, --rounds <count>", "how many rounds", count, 5)
  .option("--chromium", "run in Chromium, and not in this Node")
  .action(async (folders, options, command) => show(await stall(casesIn(folders, options), options), command));

await program.parseAsync();
