import { fail, quote } from "../errors/index.ts";
import {
  describeNode,
  Graph,
  GraphValue,
  type Node,
  neededNodes,
  type SavedState,
  weightValue,
  withSavedStates,
} from "../graph/index.ts";
import { createNode, mainOpset, rebuildNodes } from "../ops/index.ts";
import { formatType, isFixed } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkName, nameClash } from "./names.ts";
import { checkValue } from "./operands.ts";
import { checkOutsideBodies } from "./state.ts";
import type { Workspace } from "./workspace.ts";

/** A graph's outputs: under new names, or in a list or alone under their own. */
export type GraphOutputs = Readonly<Record<string, GraphValue>> | readonly GraphValue[] | GraphValue;

type Named = readonly [name: string, value: GraphValue];

/** Refuses a graph that reads a value before it has it, as happens when values of two graphs are mixed up. */
export function checkClosed(graph: Graph): Graph {
  const known = new Set<GraphValue | Node | undefined>(graph.inputs);
  const isForeign = (value: GraphValue): boolean => !value.isWeight && !known.has(value.producer ?? value);
  const refuse = (reader: string, name: string): never =>
    fail(
      "InvalidGraph",
      `${reader} needs ${quote(name)}, which belongs to another graph, to a body that has ended or to a later node.`,
    );
  for (const node of graph.nodes) {
    const foreign = node.reads().find(isForeign) ?? node.controlDependencies.find((earlier) => !known.has(earlier));
    if (foreign !== undefined) refuse(describeNode(node), foreign.name);
    known.add(node);
  }
  const foreign = graph.outputs.find(isForeign);
  return foreign === undefined ? graph : refuse("An output", foreign.name);
}

function namedOutputs({ variables }: Workspace, given: GraphOutputs): Named[] {
  const listed = given instanceof GraphValue ? [given] : given;
  if (Array.isArray(listed)) {
    const values = listed.map((value, i) => variables.read(checkValue(value, `The output ${i}`)));
    return [...new Set(values)].map((value) => [value.name, value]);
  }
  if (describeGiven(listed) !== "an object")
    fail("StdError", `The outputs must be an object such as { y }, but are ${describeGiven(listed)}.`);
  return Object.entries(listed).map(([name, value]) => [
    checkName(name, "An output's name"),
    variables.read(checkValue(value, `The output ${quote(name)}`)),
  ]);
}

/** Each variable's last value is an output: one of the user's where it can be, and else one that is added. */
function statePairs({ variables, recorder }: Workspace, outputs: readonly Named[]) {
  const { names } = recorder;
  const unclaimed = new Map(outputs.map(([name, value]) => [value, name]));
  const added: Named[] = [];
  const starts: GraphValue[] = [];
  const states = Array.from(variables, ({ input, current, start }): SavedState => {
    if (start === undefined && !isFixed(input.dims)) {
      const problem = `The variable ${quote(input.name)} is ${formatType(input.type)}, so it cannot start as zeros`;
      fail("DimensionMismatch", `${problem}. Give it an initializer, which may be empty.`);
    }
    const output = unclaimed.get(current) ?? names.like(`${input.name}_next`);
    if (!unclaimed.delete(current)) added.push([output, current]);
    const initial = start && weightValue(names.like(`${input.name}_initial`), start);
    if (initial !== undefined) starts.push(initial);
    return { input: input.name, output, initial: initial?.name };
  });
  return { states, added, starts };
}

/** A node's output is renamed in place. An input, a weight or a value that is given twice needs an Identity. */
function withOutputNames(graph: Graph, wanted: readonly Named[], { recorder }: Workspace): Graph {
  const names = new Map(wanted.filter(([name, value]) => name === value.name).map(([name, value]) => [value, name]));
  for (const [name, value] of wanted) if (value.producer && !names.has(value)) names.set(value, name);
  const isRenamed = (value: GraphValue): boolean => (names.get(value) ?? value.name) !== value.name;
  const { limits } = recorder;
  const { nodes, rebuilt } = rebuildNodes(graph, {
    limits,
    revise: (spec, { outputs }) =>
      outputs.some(isRenamed) ? { ...spec, outputNames: outputs.map((old) => names.get(old) ?? old.name) } : undefined,
  });
  const opset = mainOpset(graph);
  const outputs = wanted.map(([name, value]) => {
    if (names.get(value) === name) return rebuilt(value);
    const device = value.producer?.device;
    const copy = createNode({ op: "Identity", opset, inputs: [rebuilt(value)], outputNames: [name], device }, recorder);
    nodes.push(copy);
    return copy.outputs[0];
  });
  return graph.with({ nodes, outputs });
}

/** Refuses a graph in which the name of an input or an output is also that of another value. */
export function checkPortNames(graph: Graph): Graph {
  const ports = new Map([...graph.inputs, ...graph.outputs].map((value) => [value.name, value]));
  const made = graph.nodes.flatMap(({ outputs }) => outputs);
  const values = [...graph.inputs, ...graph.weights, ...graph.initializers, ...made];
  const clash = values.find((value) => (ports.get(value.name) ?? value) !== value);
  return clash === undefined ? graph : nameClash(clash.name);
}

export function finish(space: Workspace, given: GraphOutputs, name: string | undefined): Graph {
  checkOutsideBodies(space, "build");
  const { recorder } = space;
  const listed = namedOutputs(space, given);
  const { states, added, starts } = statePairs(space, listed);
  const wanted = [...listed, ...added];
  if (wanted.length === 0) fail("InvalidGraph", "A graph needs at least one output, but none was given.");
  const outputs = wanted.map(([, value]) => value);
  const metadata = withSavedStates(new Map(), states);
  const nodes = neededNodes(recorder.nodes, outputs);
  const graph = checkClosed(
    new Graph({ name, inputs: recorder.inputs, outputs, nodes, metadata, initializers: starts }),
  );
  const isNeeded = (input: GraphValue): boolean =>
    !recorder.openInputs.has(input) || graph.readers.has(input) || outputs.includes(input);
  return checkPortNames(withOutputNames(graph, wanted, space).with({ inputs: recorder.inputs.filter(isNeeded) }));
}
