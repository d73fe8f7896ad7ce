import { checkBackendName } from "../backends/registry.ts";
import { fail, inContext, quote } from "../errors/index.ts";
import { ModelData, type ModelSource, makeModelDataFromONNX } from "../files/model-data.ts";
import { type GraphValue, type Node, nodeLabel, qualifiedOp } from "../graph/index.ts";
import { tableFromShorthand } from "../models/load-model.ts";
import { makeModel } from "../models/model-builder.ts";
import { checkTable } from "../tables/profile-table.ts";
import { type DType, isFloat, isNarrowFloat, isTensor, type Value } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { errorBetween } from "./difference.ts";
import type { ComparedBackend, CompareOptions, Comparison, Feeds, ValueComparison } from "./index.ts";

type Contender = Exclude<ComparedBackend, string> & { readonly label: string };

function checkEntries(backends: readonly ComparedBackend[]): Contender[] {
  if (!Array.isArray(backends) || backends.length < 2) {
    fail(
      "StdError",
      `compareBackends takes an array of two or more backends, but got ${Array.isArray(backends) ? backends.length : describeGiven(backends)}.`,
    );
  }
  const entries = backends.map((given: ComparedBackend) => (typeof given === "string" ? { backend: given } : given));
  const names = entries.map((entry) => checkBackendName(entry?.backend));
  return entries.map((entry, i) => ({ ...entry, label: names.indexOf(names[i]) < i ? `${names[i]}#${i}` : names[i] }));
}

function defaultTolerance(dtype: DType | null): number {
  if (isNarrowFloat(dtype)) return 1e-2;
  return dtype === null || isFloat(dtype) ? 1e-4 : 0;
}

/** Nothing reads Dropout's mask in most files, and an engine need not compute what nothing reads. */
function comparedValues(data: ModelData, options: CompareOptions): [Node, GraphValue][] {
  const { graph } = checkTable(tableFromShorthand(data, options)).plan;
  const outputs = new Set(graph.outputs);
  const isCompared = (value: GraphValue): boolean =>
    graph.valuesByName.get(value.name) === value &&
    (outputs.has(value) || (graph.readers.has(value) && value.constant === undefined));
  return graph.nodes.flatMap((node) =>
    node.outputs.filter(isCompared).map((value): [Node, GraphValue] => [node, value]),
  );
}

export async function compare(
  source: ModelSource | ModelData,
  feeds: Feeds,
  backends: readonly ComparedBackend[],
  options: CompareOptions,
): Promise<Comparison> {
  const [baseline, ...others] = checkEntries(backends);
  const { tolerance, signal } = options;
  if (tolerance !== undefined && !(typeof tolerance === "number" && tolerance >= 0)) {
    fail("StdError", `The tolerance must be a number that is not negative, but is ${describeGiven(tolerance)}.`);
  }
  const data = source instanceof ModelData ? source : await makeModelDataFromONNX(source, options);
  const compared = comparedValues(data, options);
  if (compared.length === 0) return { baseline: baseline.label, values: [], firstDifference: undefined };
  const table = tableFromShorthand(data, { ...options, outputs: compared.map(([, { name }]) => name) });
  const runOn = async ({ backend, config, label }: Contender): Promise<Record<string, Value>> => {
    try {
      const model = await makeModel(table, data, backend, config, options);
      return await model.infer<Record<string, Value>>(feeds, { signal }).finally(() => model.dispose());
    } catch (error) {
      throw inContext(error, `On ${quote(label)}`, "BackendError");
    }
  };

  const expected = await runOn(baseline);
  const errors: number[][] = [];
  for (const other of others) {
    const actual = await runOn(other);
    errors.push(compared.map(([, { name }]) => errorBetween(actual[name], expected[name])));
  }
  const values = compared.map(([node, { name }], i): ValueComparison => {
    const value = expected[name];
    const allowed = tolerance ?? defaultTolerance(isTensor(value) ? value.dtype : null);
    return {
      name,
      node: nodeLabel(node),
      op: qualifiedOp(node),
      errors: Object.fromEntries(others.map(({ label }, k) => [label, errors[k][i]])),
      differsOn: others.filter((_, k) => errors[k][i] > allowed).map(({ label }) => label),
    };
  });
  return { baseline: baseline.label, values, firstDifference: values.find(({ differsOn }) => differsOn.length > 0) };
}
