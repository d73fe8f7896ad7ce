import { stat } from "node:fs/promises";
import { type ModelData, optimizeModelData } from "@sardonyx/core";
import { quote } from "@sardonyx/core/kit";
import { type Census, censusOf, LARGEST_FILE } from "@sardonyx/core/tooling";
import { filesOf, readModel } from "../model/source.ts";
import { declareTableOptions, pinnedFiles, readProfile, type TableOptions, tableOf } from "../model/table.ts";
import { formatAmount, formatCount } from "../terminal/format.ts";
import { showSignature } from "../terminal/signature.ts";
import { shortened } from "../terminal/text.ts";
import type { Verb } from "../verb.ts";
import { checkDestination } from "../write/files.ts";

interface Options extends TableOptions {
  readonly save: string;
  readonly externalData?: boolean;
}

/** An interruption ends the saving in good order, so that its temporary files go too. */
async function saveUnlessInterrupted(data: ModelData, path: string, externalData: boolean): Promise<void> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    await data.save(path, { externalData, signal: controller.signal });
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

const plainCensus = ({ operators, ...counts }: Census): object => ({
  ...counts,
  operators: Object.fromEntries(operators),
});

export const optimize: Verb<Options> = {
  name: "optimize",
  summary: "fix dims, cut, simplify and save a model",
  examples: [
    "optimize model.onnx --dim batch=1 -o fixed.onnx",
    "optimize model.onnx --input pixels=uint8:224,224,3 --output features -o part.onnx",
  ],
  declare(command) {
    command
      .argument("<model>", "a path or URL")
      .requiredOption("-o, --save <file>", "the new model, which may not be the old one")
      .option("--external-data", "put the weights in <file>.data (default: only past 2 GB)");
    declareTableOptions(command, { state: false });
  },
  async run([path], options, terminal) {
    const data = await readModel(path, options, terminal);
    const sources = [...filesOf(path, data), ...pinnedFiles(data, options)];
    checkDestination(options.save, sources);
    await data.loadWeights();
    const before = censusOf(data.graph);
    const profile = await readProfile(data, options, terminal);
    const table = tableOf(data, profile);
    const formerInputs = new Set([...data.inputs, ...profile.inputs].map(({ name }) => name));
    terminal.progress("Optimising");
    optimizeModelData(data, table);
    const after = censusOf(data.graph);
    const droppedInputs = [...formerInputs].filter((name) => !data.inputs.some((input) => input.name === name));
    for (const name of droppedInputs) {
      const isPinned = profile.inputs.some((input) => input.name === name && input.value !== undefined);
      const reason = isPinned ? "it is pinned" : "the outputs do not need it";
      terminal.note(`Dropped the input ${quote(name)}, as ${reason}. The new model does not take it.`);
    }
    const isExternal = options.externalData || after.weightBytes > 0.99 * LARGEST_FILE;
    const weightsPath = `${options.save}.data`;
    if (isExternal) checkDestination(weightsPath, sources);
    terminal.progress(`Saving ${options.save}`);
    await saveUnlessInterrupted(data, options.save, isExternal);
    const saved = filesOf(options.save, await readModel(options.save, options, terminal));
    const sizes = await Promise.all(saved.map(async (file) => (await stat(file)).size));
    return {
      json: {
        before: plainCensus(before),
        after: plainCensus(after),
        inputs: data.inputs,
        droppedInputs,
        outputs: data.outputs,
        saved,
      },
      show(page) {
        const countsOf = (op: string): number[] => [before, after].map(({ operators }) => operators.get(op) ?? 0);
        const changed = [...new Set([...before.operators.keys(), ...after.operators.keys()])].filter(
          (op) => new Set(countsOf(op)).size > 1,
        );
        const rows = [
          ["nodes", formatCount(before.nodes), formatCount(after.nodes)],
          ...changed.map((op) => [`  ${shortened(op)}`, ...countsOf(op).map(formatCount)]),
          ["parameters", formatCount(before.parameters), formatCount(after.parameters)],
          ["weights", formatAmount(before.weightBytes, "B"), formatAmount(after.weightBytes, "B")],
        ];
        page.table(rows, { head: ["", "before", "after"], right: [1, 2] });
        showSignature(page, data.inputs, data.outputs);
        page.gap();
        for (const [i, file] of saved.entries()) page.line(`Saved ${file} (${formatAmount(sizes[i], "B")})`);
      },
    };
  },
};
