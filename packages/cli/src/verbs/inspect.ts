import {
  type Graph,
  type Inspection,
  inspectModel,
  loadModel,
  type ModelData,
  type ModelMetadata,
  type ValueDescription,
} from "@sardonyx/core";
import { isFixed, messageOf } from "@sardonyx/core/kit";
import { describeValueType, findBackend } from "@sardonyx/core/tooling";
import { pathEndingIn } from "../arguments.ts";
import { listEngines } from "../model/backends.ts";
import { filesOf, readModel } from "../model/source.ts";
import {
  declareTableOptions,
  howToFix,
  type Profile,
  pinnedFiles,
  readProfile,
  type TableOptions,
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

const OPERATORS_IN_A_ROW = 4;

const tensorsOf = ({ sampleShapes }: Inspection): ValueDescription[] =>
  sampleShapes.filter(({ type }) => type.startsWith("tensor("));

/** The cost, or where it depends on open dims, the options that would fix them. */
function costWithAdvice(inspection: Inspection): Inspection["cost"] {
  const open = tensorsOf(inspection).filter(({ dims }) => !isFixed(dims));
  return open.length > 0 ? { reason: `It depends on the dims. Add ${howToFix(open)}.` } : inspection.cost;
}

/** Builds the model on each backend, since an engine may take every node and still refuse the whole. */
async function supportOf(
  data: ModelData,
  profile: Profile,
  inspection: Inspection,
  terminal: Terminal,
): Promise<Support[]> {
  const sized = tensorsOf(inspection).map(({ name, dims }) => ({ name, dims }));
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

function showCosts(
  page: Page,
  { nodes, operators, parameters, weightBytes }: Inspection,
  cost: Inspection["cost"],
): void {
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
    const inspection = await inspectModel(data, isAsked ? profile : {});
    const { graph, inputs, outputs, fault, nodes, operators, parameters, weightBytes } = inspection;
    const cost = costWithAdvice(inspection);
    const obstacle = fault ?? (options.backends ? await data.loadWeights().catch(messageOf) : undefined);
    const supports = options.backends && !obstacle ? await supportOf(data, profile, inspection, terminal) : undefined;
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
        nodes,
        operators: Object.fromEntries(operators),
        parameters,
        weightBytes,
        cost,
        backends: supports,
        obstacle,
        graph: options.nodes ? graph.nodes.map(describeNode) : undefined,
        saved: options.graph && [options.graph],
      },
      show(page) {
        showMetadata(page.heading(path ?? "The embedded digit classifier"), metadata);
        showSignature(page, inputs, outputs);
        showCosts(page, inspection, cost);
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
