import { loadModel, type Value } from "@sardonyx/core";
import { sampleDigit } from "@sardonyx/digits";
import { count, pathEndingIn } from "../arguments.ts";
import { misuse } from "../errors.ts";
import { type BackendOptions, chooseBackends, declareBackendOptions } from "../model/backends.ts";
import { type Job, readJob } from "../model/feeds.ts";
import { joinRuns } from "../model/join.ts";
import { declareTableOptions, type TableOptions } from "../model/table.ts";
import { timed } from "../model/timing.ts";
import { declareReadOptions } from "../read/options.ts";
import { formatTime, plural } from "../terminal/format.ts";
import { plainValues } from "../terminal/json.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Verb } from "../verb.ts";
import { checkDestination, writeFiles } from "../write/files.ts";
import { OUTPUT_EXTENSIONS, outputFiles } from "../write/outputs.ts";
import { type RankOptions, rankOutputs } from "../write/ranking.ts";
import { showPicture, showRanking, showValue } from "../write/shown.ts";

interface Options extends TableOptions, BackendOptions, RankOptions {
  readonly labels?: string;
  readonly save?: string;
  readonly random?: boolean;
}

interface Outcome {
  readonly backend: string;
  readonly buildMilliseconds: number;
  readonly runMilliseconds: number;
  readonly outputs: ReadonlyMap<string, Value>;
}

async function execute({ data, profile, runs }: Job, options: Options, terminal: Terminal): Promise<Outcome> {
  const [{ backend, config }, ...others] = await chooseBackends(options, "auto");
  if (others.length > 0) misuse("run takes one backend. To try several, use bench or compare.");
  terminal.progress("Building the model");
  const [model, buildMilliseconds] = await timed(() => loadModel(data, { ...profile, backend, config }));
  try {
    const results: Record<string, Value>[] = [];
    const [, runMilliseconds] = await timed(async () => {
      for (const [i, feeds] of runs.entries()) {
        if (i % Math.ceil(runs.length / 100) === 0)
          terminal.progress(runs.length > 1 ? `Run ${i + 1} of ${runs.length}` : "Running");
        results.push(await model.infer(feeds));
      }
    });
    const outputs = new Map(profile.outputs.map((name) => [name, joinRuns(results.map((result) => result[name]))]));
    return { backend: model.backend, buildMilliseconds, runMilliseconds, outputs };
  } finally {
    await model.dispose();
  }
}

export const run: Verb<Options> = {
  name: "run",
  summary: "run a model on pictures, sound, tables or tensors",
  examples: [
    "run squeezenet.onnx kitten.png --scale 1 --labels imagenet.txt",
    "run",
    "run resnet50.onnx dog.jpg --mean 0.485,0.456,0.406 --std 0.229,0.224,0.225 --softmax",
    "run forest.onnx flowers.csv --columns length,width --save predictions.csv",
    "run encoder.onnx ids=101,7592,102 mask=1,1,1 --output pooled --save pooled.npy",
    "run vad.onnx speech.wav sr=16000 -i input=1,576 --hop 512 -i state=2,1,128 --state state=stateN",
  ],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .argument(
        "[inputs...]",
        "name=file, name=value, or files in the order of the inputs: pictures, WAV, .npy, .pb, JSON, JSON lines or CSV",
      )
      .option("-o, --save <file>", "write the outputs as .npy, .json or .csv", pathEndingIn(OUTPUT_EXTENSIONS))
      .option("-k, --top <count>", "list the classes with the highest scores", count)
      .option("-l, --labels <file>", "the classes' names: one to a line, CSV or JSON")
      .option("--softmax", "turn the listed scores into probabilities")
      .option("--random", "make up values for the inputs that are not given");
    declareBackendOptions(command, "the backend, and its config as JSON (default: auto)");
    declareTableOptions(command, { state: true });
    declareReadOptions(command);
  },
  async run(args, options, terminal) {
    const job = await readJob(args, options, terminal);
    const { labels, save } = options;
    const sources = labels === undefined ? job.sources : [...job.sources, labels];
    if (save !== undefined) checkDestination(save, sources);
    const labelings =
      labels === undefined ? undefined : await (await import("../read/labels.ts")).readLabels(labels, options);
    const { outputs, ...facts } = await execute(job, options, terminal);
    const rankings = rankOutputs(outputs, labelings, options);
    const isRankingAsked = labels !== undefined || options.top !== undefined || options.softmax;
    const files =
      save === undefined ? new Map() : await outputFiles(save, outputs, isRankingAsked ? rankings : new Map());
    writeFiles(files, sources);
    return {
      get json() {
        const values = save === undefined ? { outputs: plainValues(outputs) } : { saved: [...files.keys()] };
        return { ...facts, runs: job.runs.length, top: Object.fromEntries(rankings), ...values };
      },
      show(page) {
        if (job.isDemonstration) showPicture(page, sampleDigit);
        for (const [name, value] of outputs) {
          const ranking = rankings.get(name);
          if (ranking === undefined) showValue(page, name, value);
          else showRanking(page, name, value, ranking);
        }
        const took = `${job.runs.length > 1 ? plural(job.runs.length, "run") : "the run"} took ${formatTime(facts.runMilliseconds)}`;
        page.gap().line({
          text: `On ${facts.backend}, the build took ${formatTime(facts.buildMilliseconds)} and ${took}.`,
          tone: "dim",
        });
        for (const path of files.keys()) page.line(`Saved ${path}`);
      },
    };
  },
};
