import { fail, type Limits, quote } from "../errors/index.ts";
import { type Graph, type GraphValue, inputValue, type Node, weightValue } from "../graph/index.ts";
import { transformGraph, unifyDim } from "../ops/index.ts";
import { Constant, formatType, tensorType, type ValueType } from "../tensor/index.ts";
import { DimNames } from "./dim-names.ts";
import type { OutputProfile, ResolvedInput } from "./profile.ts";
import { findValue } from "./resolve-inputs.ts";

/** A graph as a table sees it. */
export interface Plan {
  /** Cut, pinned, pruned and inferred. Its outputs are the table's, then those that only feed state. */
  readonly graph: Graph;
  /** The inputs that the outputs need, pinned ones included. */
  readonly inputs: readonly ResolvedInput[];
  readonly outputs: readonly OutputProfile[];
  /** The inputs that the outputs do not need. */
  readonly ignored: readonly string[];
  readonly dimNames: DimNames;
}

interface Needs {
  readonly outputs: ReadonlySet<GraphValue>;
  readonly values: ReadonlySet<GraphValue>;
  readonly nodes: ReadonlySet<Node>;
}

/** Walks up from the outputs as far as the inputs, and on from each state that it meets to the value that feeds it. */
function findNeeds(graph: Graph, listed: readonly GraphValue[], inputs: ReadonlyMap<GraphValue, ResolvedInput>): Needs {
  const outputs = new Set(listed);
  const values = new Set(listed);
  const nodes = new Set<Node>();
  const need = (node: Node): void => {
    const pending = [node];
    for (const next of pending) {
      if (nodes.has(next)) continue;
      nodes.add(next);
      for (const value of next.reads()) values.add(value);
      for (const dependency of next.controlDependencies) pending.push(dependency);
    }
  };
  for (const value of values) {
    const input = inputs.get(value);
    if (input === undefined && value.producer !== undefined) need(value.producer);
    if (input?.feedback === undefined) continue;
    const source = findValue(graph, input.feedback, `The feedback of ${quote(input.name)},`);
    outputs.add(source);
    values.add(source);
  }
  return { outputs, values, nodes };
}

function checkFeedback({ name, type }: ResolvedInput, source: GraphValue): void {
  const problem = `The state ${quote(name)} is ${formatType(type)}, but its feedback ${quote(source.name)} is ${formatType(source.type)}.`;
  const kinds = [type.kind, source.type.kind];
  if (kinds.includes("unknown") || kinds.includes("optional")) return;
  if (type.kind !== source.type.kind) fail("InvalidDType", problem);
  if (type.kind !== "tensor") return;
  const { dtype, dims } = source;
  if (type.dtype !== null && dtype !== null && type.dtype !== dtype) fail("InvalidDType", problem);
  if (type.dims === null || dims === null) return;
  if (dims.length !== type.dims.length || type.dims.some((dim, axis) => unifyDim(dim, dims[axis]) === undefined)) {
    fail("DimensionMismatch", problem);
  }
}

/** What is known of an output: what inference found, with the table's dtype where it found none. */
export function outputType({ name, dtype }: OutputProfile, found: ValueType): ValueType {
  if (dtype === undefined || dtype === null || found.kind === "optional") return found;
  if (found.kind === "unknown") return tensorType(dtype, null);
  if (found.kind === "tensor" && (found.dtype ?? dtype) === dtype) return tensorType(dtype, found.dims);
  return fail("InvalidDType", `The output ${quote(name)} is ${formatType(found)}, but the table gives ${dtype}.`);
}

export function makePlan(
  source: Graph,
  all: readonly ResolvedInput[],
  outputs: readonly OutputProfile[],
  limits: Limits,
): Plan {
  if (outputs.length === 0) fail("StdError", "A table needs at least one output, but none was given.");
  const byValue = new Map(all.map((input) => [findValue(source, input.name, "The input"), input]));
  const needs = findNeeds(
    source,
    outputs.map(({ name }) => findValue(source, name, "The output")),
    byValue,
  );
  const needed = [...byValue].filter(([value]) => needs.values.has(value));
  const inputs = needed.map(([, input]) => input);
  const dimNames = new DimNames(inputs);
  const bindings = new Map(
    needed.map(([value, input]) => {
      const { name, pinned } = input;
      return [
        value,
        pinned ? weightValue(name, Constant.fromTensor(pinned)) : inputValue(name, dimNames.inside(input)),
      ];
    }),
  );
  const cut = source.with({
    outputs: [...needs.outputs],
    nodes: source.nodes.filter((node) => needs.nodes.has(node)),
    initializers: [],
  });
  const graph = transformGraph(cut, {
    bindings,
    inputs: [...bindings.values()].filter(({ isWeight }) => !isWeight),
    limits,
  });
  for (const [i, output] of outputs.entries()) outputType(output, graph.outputs[i].type);
  for (const input of inputs)
    if (input.feedback !== undefined) checkFeedback(input, findValue(graph, input.feedback, "The feedback"));
  const ignored = [...byValue].filter(([value]) => !needs.values.has(value)).map(([{ name }]) => name);
  return { graph, inputs, outputs, ignored, dimNames };
}
