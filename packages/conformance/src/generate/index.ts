import { makeModelData } from "@sardonyx/core";
import {
  defaultLimits,
  describeValue,
  evaluateNode,
  Graph,
  type GraphValue,
  loadKernels,
  type Node,
  quote,
  range,
  suggestNames,
  type Value,
} from "@sardonyx/core/internal";
import { type CaseResult, runCase, type Target } from "../run-case.ts";
import type { DataSet, TestCase } from "../test-case.ts";
import { classicalGenerators } from "./classical.ts";
import { elementwiseGenerators } from "./elementwise.ts";
import { movementGenerators } from "./movement.ts";
import { networkGenerators } from "./networks.ts";
import { productGenerators } from "./products.ts";
import { Random } from "./random.ts";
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
    classicalGenerators,
    networkGenerators,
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

/** Every value of a graph without subgraphs. The reference kernels make them one by one, and no pass comes between. */
export async function evaluateGraph(graph: Graph, feeds: DataSet["inputs"]): Promise<Map<GraphValue, Value>> {
  await loadKernels(graph.nodes);
  const values = new Map<GraphValue, Value>(graph.inputs.map((input) => [input, feeds[input.name]]));
  for (const weight of graph.weights) values.set(weight, weight.constant?.tensor ?? null);
  for (const node of graph.nodes) {
    const inputs = node.inputs.map((input) => input && values.get(input));
    for (const [i, result] of evaluateNode(node, inputs, { limits: defaultLimits }).entries()) {
      if (result !== undefined) values.set(node.outputs[i], result);
    }
  }
  return values;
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
  const settings = Array.from(attributes, ([key, { value }]) => ` ${key}=${[value].flat().slice(0, MOST_ITEMS_SHOWN)}`);
  return `  ${op}(${inputs.map(show).join(", ")})${settings.join("")} -> ${outputs.map(describeValue).join(", ")}`;
}

/** A generated case has no file to look at, so a result that is not a pass lists its nodes. */
export function withListing(result: CaseResult, { data }: TestCase): CaseResult {
  if (result.status === "passed") return result;
  return { ...result, detail: [result.detail, ...data.graph.nodes.map(listNode)].join("\n") };
}

/** Runs the first `seeds` cases of a kind in this process, and gives the results of those that do not pass. */
export async function checkGenerated(
  kind: string,
  target: Target,
  seeds: number = DEFAULT_SEEDS,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const seed of range(seeds)) {
    const testCase = await generateCase(kind, seed);
    results.push(withListing(await runCase(testCase, target), testCase));
  }
  return results.filter(({ status }) => status !== "passed");
}
