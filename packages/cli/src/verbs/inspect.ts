import {
  type Dims,
  type Graph,
  loadModel,
  type ModelData,
  type ModelMetadata,
  optimizeModelData,
  type ValueDescription,
} from "@sardonyx/core";
import { isFixed, messageOf } from "@sardonyx/core/kit";
import { describeValueType, findBackend } from "@sardonyx/core/tooling";
import { pathEndingIn } from "../arguments.ts";
import { listEngines } from "../model/backends.ts";
import { type Census, type Cost, censusOf, costOf } from "../model/census.ts";
import { filesOf, readModel } from "../model/source.ts";
import {
  declareTableOptions,
  howToFix,
  type Profile,
  pinnedFiles,
  planOf,
  readProfile,
  type TableOptions,
  tableOf,
  targetOf,
  withBatchOfOne,
  withInputs,
} from "../model/table.ts";
import { formatAmount, formatCount, plural } from "../terminal/format.ts";
import type { Cell, Page } from "../terminal/page.ts";
import { showSignature } from "../terminal/signature.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { shortened } from "../terminal/text.ts";
import type { Verb } from "../verb.ts";
import { writeFiles } from "../write/files.ts";
import { drawGraph, PICTURE_EXTENSIONS } from "../write/picture.ts";

interface Options extends TableOptions {
  readonly graph?: string;
  readonly nodes?: boolean;
  readonly backends: boolean;
}

interface Support {
  readonly name: string;
  readonly available: boolean;
  readonly runs: boolean;
  readonly reason?: string | undefined;
}

/** The cost of a run, or why it cannot be told. */
type Estimate = (Cost & { readonly assumesBatchOfOne: boolean }) | { readonly reason: string };

const OPERATORS_IN_A_ROW = 4;

/** The inputs that have open dims, each with a batch of 1. */
function sizedInputs(data: ModelData, profile: Profile): { name: string; dims: Dims | null }[] {
  const inputs = planOf(data, profile).inputs.map(targetOf);
  const open = inputs.filter(({ type, dims }) => type.kind === "tensor" && !isFixed(dims));
  return open.map(({ name, dims }) => ({ name, dims: withBatchOfOne(dims) }));
}

async function estimate(data: ModelData, profile: Profile): Promise<Estimate> {
  const sized = sizedInputs(data, profile);
  const open = sized.filter(({ dims }) => !isFixed(dims));
  if (open.length > 0) return { reason: `It depends on the dims. Add ${howToFix(open)}.` };
  const copy = data.clone();
  optimizeModelData(copy, tableOf(data, withInputs(profile, sized)));
  return { ...(await costOf(copy.graph)), assumesBatchOfOne: sized.length > 0 };
}

/** Builds the model on each backend, since an engine may take every node and still refuse the whole. */
async function supportOf(data: ModelData, profile: Profile, terminal: Terminal): Promise<Support[]> {
  const sized = sizedInputs(data, profile);
  const isOpen = sized.some(({ dims }) => !isFixed(dims));
  const supports: Support[] = [];
  terminal.progress("Looking for backends");
  for (const status of await listEngines()) {
    terminal.progress(`Building on ${status.name}`);
    const reason = status.available
      ? await loadModel(data, { ...(isOpen ? profile : withInputs(profile, sized)), backend: status.name }).then(
          (model) => model.dispose().then(() => undefined),
          messageOf,
        )
      : status.reason;
    const runs = reason === undefined;
    const isUntried = runs && isOpen && (await findBackend(status.name)).needsFixedShapes;
    supports.push({ ...status, runs, reason: isUntried ? "as far as can be told before the dims are fixed" : reason });
  }
  return supports;
}

function showMetadata(
  page: Page,
  { producerName, producerVersion, irVersion, opsets, domain, modelVersion, doc, properties }: ModelMetadata,
): void {
  const rows = [
    ["producer", `${producerName} ${producerVersion}`.trim()],
    [
      "format",
      [`IR ${irVersion}`, ...Array.from(opsets, ([name, version]) => `${name || "ai.onnx"} ${version}`)].join(", "),
    ],
    ["domain", domain],
    ["version", modelVersion ? String(modelVersion) : ""],
    ["doc", doc],
    ...properties,
  ];
  page.table(
    rows.filter(([, text]) => text !== "").map((row) => row.map((text) => shortened(text.replace(/\s*\n\s*/g, " ")))),
  );
}

function showCosts(page: Page, { nodes, operators, parameters, weightBytes }: Census, cost: Estimate): void {
  const entries = Array.from(operators, ([op, count]) => [formatCount(count), shortened(op)]);
  const height = Math.ceil(entries.length / OPERATORS_IN_A_ROW);
  const rows = Array.from({ length: height }, (_, row) => entries.filter((_, i) => i % height === row).flat());
  page.heading("Operators", `(${plural(nodes, "node")})`).table(rows, { right: [0, 2, 4, 6] });
  const weights = ["parameters", `${formatCount(parameters)} in ${formatAmount(weightBytes, "B")}`];
  if ("reason" in cost) {
    page.heading("Cost").table([weights, ["a run", cost.reason.replace(/\s*\n\s*/g, " ")]]);
    return;
  }
  const bound = cost.isComplete ? "" : "at least ";
  page
    .heading("Cost", cost.assumesBatchOfOne ? "(for a batch of 1)" : "")
    .table([
      weights,
      ["a run", bound + formatAmount(cost.flops, "FLOP")],
      ["peak memory", `${bound}${formatAmount(cost.peakBytes, "B")} beside the weights and inputs`],
    ]);
}

function showSupport(page: Page, supports: readonly Support[]): void {
  const rows = supports.flatMap(({ name, available, runs, reason = "" }): Cell[][] => {
    const [first, ...rest] = reason.split("\n");
    const verdict: Cell = runs
      ? { text: "yes", tone: "green" }
      : available
        ? { text: "no", tone: "red" }
        : { text: "missing", tone: "yellow" };
    return [[name, verdict, first], ...(available ? rest.map((line) => ["", "", line]) : [])];
  });
  page.heading("Backends").table(rows);
}

/** The graph as the options cut and size it. A model whose shapes are at fault can still be shown as its file has it. */
function viewOf(
  data: ModelData,
  profile: Profile,
  isAsked: boolean,
): { graph: Graph; inputs: ValueDescription[]; outputs: ValueDescription[]; fault?: string } {
  const { graph, inputs, outputs } = data;
  try {
    const plan = planOf(data, profile);
    if (!isAsked) return { graph: plan.graph, inputs, outputs };
    const table = tableOf(data, profile);
    const describe = (value: Graph["inputs"][number]): ValueDescription => ({
      ...describeValueType(value),
      dims: table.getDims(value.name),
    });
    return { graph: plan.graph, inputs: plan.graph.inputs.map(describe), outputs: plan.graph.outputs.map(describe) };
  } catch (error) {
    if (isAsked) throw error;
    return { graph, inputs, outputs, fault: messageOf(error) };
  }
}

export const inspect: Verb<Options> = {
  name: "inspect",
  summary: "show a model's inputs, outputs, operators and cost, and the backends that run it",
  examples: ["inspect model.onnx --dim batch=1", "inspect model.onnx --output features --graph part.svg"],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .option("--graph <file>", "draw the graph, as .dot or .svg", pathEndingIn(PICTURE_EXTENSIONS))
      .option("--nodes", "list every node, with its values' names and types")
      .option("--no-backends", "do not build the model on each backend");
    declareTableOptions(command, { state: false });
  },
  async run([path], options, terminal) {
    const data = await readModel(path, options, terminal);
    const profile = await readProfile(data, options, terminal);
    const isAsked = [options.dim, options.input, options.output, options.pin].some(Boolean);
    terminal.progress("Inferring shapes");
    const { graph, inputs, outputs, fault } = viewOf(data, profile, isAsked);
    const census = censusOf(isAsked ? graph : data.graph);
    const cost = await estimate(data, profile).catch((error) => ({ reason: messageOf(error) }));
    const obstacle = fault ?? (options.backends ? await data.loadWeights().catch(messageOf) : undefined);
    const supports = options.backends && !obstacle ? await supportOf(data, profile, terminal) : undefined;
    if (options.graph !== undefined) {
      terminal.progress("Drawing the graph");
      writeFiles(new Map([[options.graph, await drawGraph(graph, options.graph)]]), [
        ...filesOf(path, data),
        ...pinnedFiles(data, options),
      ]);
    }
    const { metadata } = data;
    return {
      json: {
        metadata: {
          ...metadata,
          opsets: Object.fromEntries(metadata.opsets),
          properties: Object.fromEntries(metadata.properties),
        },
        inputs,
        outputs,
        ...census,
        operators: Object.fromEntries(census.operators),
        cost,
        backends: supports,
        obstacle,
        graph: options.nodes ? graph.nodes.map(describeNode) : undefined,
        saved: options.graph && [options.graph],
      },
      show(page) {
        showMetadata(page.heading(path ?? "The embedded digit classifier"), metadata);
        showSignature(page, inputs, outputs);
        showCosts(page, census, cost);
        if (supports !== undefined) showSupport(page, supports);
        if (obstacle) page.heading("No backend can run it").paragraph(obstacle, "  ");
        if (options.nodes) page.heading("Nodes").paragraph(graph.toString(), "  ");
        if (options.graph !== undefined) page.gap().line(`Saved ${options.graph}`);
      },
    };
  },
};

function describeNode(node: Graph["nodes"][number]): object {
  const { name, op, domain } = node;
  return {
    name,
    op,
    domain,
    inputs: node.inputs.map((value) => value?.name ?? ""),
    outputs: node.outputs.map(describeValueType),
  };
}
