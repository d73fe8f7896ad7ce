import { type Limits, resolveLimits } from "../errors/index.ts";
import type { ModelData } from "../files/model-data.ts";
import { type Graph, inputValue, savedStatesOf, withSavedStates } from "../graph/index.ts";
import { transformGraph } from "../ops/index.ts";
import { optimizeGraph } from "../passes/index.ts";
import { sameType } from "../tensor/index.ts";
import type { Plan } from "./plan.ts";
import { checkModelData, checkTable, type TableOptions, type VariableProfileTable } from "./profile-table.ts";
import { specializations } from "./specialization.ts";

/** Gives the inputs' dimensions their own names back. */
function withDeclaredInputs({ graph, inputs }: Plan, limits: Limits): Graph {
  const declared = inputs.filter(({ pinned }) => pinned === undefined);
  const changed = graph.inputs.flatMap((input, i) =>
    sameType(input.type, declared[i].type) ? [] : [[input, inputValue(input.name, declared[i].type)] as const],
  );
  return changed.length === 0 ? graph : transformGraph(graph, { bindings: new Map(changed), limits });
}

/** Carries over those of the source's variables that are still state, with the weights that they start from. */
function withVariablesOf(source: Graph, graph: Graph, { inputs }: Plan): Graph {
  const feedback = new Map(inputs.map((input) => [input.name, input.feedback]));
  const states = savedStatesOf(source).filter(({ input, output }) => feedback.get(input) === output);
  const starts = new Set(states.flatMap(({ initial }) => initial ?? []));
  const initializers = [...starts].flatMap((name) => source.valuesByName.get(name) ?? []);
  return graph.with({ initializers, metadata: withSavedStates(graph.metadata, states) });
}

/** Replaces `data.graph` with one that is specialised to the table. A later table must agree with this one. */
export function optimizeModelData(data: ModelData, table: VariableProfileTable, options: TableOptions = {}): void {
  const source = checkModelData(data).graph;
  const limits = resolveLimits(options.limits, checkTable(table).limits);
  const given = checkTable(table).planFor(source, limits);
  const plan = { ...given, graph: optimizeGraph(given.graph, { limits }) };
  const graph = withVariablesOf(source, withDeclaredInputs(plan, limits), plan);
  const earlier = specializations.get(source);
  specializations.set(graph, {
    plan,
    inputs: new Map([...(earlier?.inputs ?? []), ...plan.inputs.map((input) => [input.name, input] as const)]),
    formerNames: new Set([...(earlier?.formerNames ?? []), ...source.valuesByName.keys()]),
  });
  data.graph = graph;
}
