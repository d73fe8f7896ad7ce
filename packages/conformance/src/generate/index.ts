import { makeModelData } from "@sardonyx/core";
import { describeValue, Graph, type GraphValue, type Node, quote, range, type Value } from "@sardonyx/core/kit";
import { defaultLimits, referenceBackend, suggestNames } from "@sardonyx/core/tooling";
import { type CaseResult, runCase, type Subject } from "../run-case.ts";
import type { DataSet, TestCase } from "../test-case.ts";
import { classicalGenerators } from "./classical.ts";
import { controlGenerators } from "./control.ts";
import { elementwiseGenerators } from "./elementwise.ts";
import { extremeGenerators } from "./extremes.ts";
import { halfFloatGenerators } from "./half-floats.ts";
import { microsoftGenerators } from "./microsoft.ts";
import { movementGenerators } from "./movement.ts";
import { nestedGenerators } from "./nested.ts";
import { networkGenerators } from "./networks.ts";
import { productGenerators } from "./products.ts";
import { quantizedGenerators } from "./quantized.ts";
import { Random } from "./random.ts";
import { recentGenerators } from "./recent.ts";
import { reductionGenerators } from "./reductions.ts";
import { Sketch } from "./sketch.ts";
import { windowGenerators } from "./windows.ts";

const generators = new Map(
  [
    elementwiseGenerators,
    movementGenerators,
    reductionGenerators,
    productGenerators,
    windowGenerators,
    quantizedGenerators,
    controlGenerators,
    nestedGenerators,
    halfFloatGenerators,
    classicalGenerators,
    networkGenerators,
    recentGenerators,
    microsoftGenerators,
    extremeGenerators,
  ].flatMap((family) => Object.entries(family)),
);

/** Each names an operator or a family of them. Those that end in `Network` have many nodes. */
export const generatedKinds: readonly string[] = [...generators.keys()];

export const DEFAULT_SEEDS = 10;

export function generatedName(kind: string, seed: number): string {
  return `generated/${kind}/${seed}`;
}

/** A second run shows what the first left behind in a backend's buffers. */
const RUNS = 2;

/** The outputs of the graph and of every node. The reference backend gets the graph as it is, so no pass comes between. */
export async function evaluateGraph(graph: Graph, feeds: DataSet["inputs"]): Promise<Map<GraphValue, Value>> {
  const outputs = [...new Set([...graph.nodes.flatMap((node) => node.outputs), ...graph.outputs])];
  const context = { limits: defaultLimits, signal: undefined, resources: {}, isOneOfManyShapes: false, owner: graph };
  const executable = await referenceBackend.compile(graph.with({ outputs }), {}, context);
  const results = await executable.run(
    graph.inputs.map(({ name }) => feeds[name]),
    {},
  );
  return new Map(outputs.map((output, i) => [output, results[i]]));
}

/** A random graph of one kind with its inputs and the right outputs. The same kind and seed always give the same case. */
export async function generateCase(kind: string, seed: number): Promise<TestCase> {
  const generate = generators.get(kind);
  if (generate === undefined) throw new Error(`There is no kind ${quote(kind)}. ${suggestNames(kind, generatedKinds)}`);
  const name = generatedName(kind, seed);
  const sketch = new Sketch(new Random(name));
  const outputs = [generate(sketch)].flat();
  const graph = new Graph({ name: kind, inputs: [...sketch.inputs.keys()], outputs });
  const dataSets: DataSet[] = [];
  while (dataSets.length < RUNS) {
    const inputs = Object.fromEntries(Array.from(sketch.inputs, ([input, draw]) => [input.name, draw()]));
    const values = await evaluateGraph(graph, inputs);
    dataSets.push({
      inputs,
      outputs: Object.fromEntries(outputs.map((each) => [each.name, values.get(each) ?? null])),
    });
  }
  return { name, data: makeModelData(graph), dataSets, tolerance: sketch.tolerance };
}

const MOST_ITEMS_SHOWN = 10;

function listNode({ op, inputs, outputs, attributes }: Node): string {
  const show = (value: GraphValue | undefined): string => {
    const data = value?.constant?.tensor.data;
    if (value === undefined || data === undefined) return value ? describeValue(value) : "-";
    return `${describeValue(value)} = ${data.length <= MOST_ITEMS_SHOWN && value.dtype === "int64" ? data : "weight"}`;
  };
  const settings = [...attributes]
    .filter(([, { type }]) => type !== "graph")
    .map(([key, { value }]) => ` ${key}=${[value].flat().slice(0, MOST_ITEMS_SHOWN)}`);
  return `  ${op}(${inputs.map(show).join(", ")})${settings.join("")} -> ${outputs.map(describeValue).join(", ")}`;
}

/** A generated case has no file to look at, so a result that is not a pass lists its nodes. */
export function withListing(result: CaseResult, { data }: TestCase): CaseResult {
  if (result.status === "passed") return result;
  return { ...result, detail: [result.detail, ...data.graph.allNodes().map(listNode)].join("\n") };
}

/** Runs the first `seeds` cases of a kind in this process, and gives the results of those that do not pass. */
export async function checkGenerated(
  kind: string,
  target: Subject,
  seeds: number = DEFAULT_SEEDS,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const seed of range(seeds)) {
    const testCase = await generateCase(kind, seed);
    results.push(withListing(await runCase(testCase, target), testCase));
  }
  return results.filter(({ status }) => status !== "passed");
}
