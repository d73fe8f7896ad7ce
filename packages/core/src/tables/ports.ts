import { type Graph, nodeLabel } from "../graph/index.ts";
import type { Value, ValueType } from "../tensor/index.ts";
import { outputType, type Plan } from "./plan.ts";

export interface SlotSpec {
  readonly name: string;
  readonly role: "input" | "output";
  readonly type: ValueType;
}

/** An input that takes an output after each run. Both are given by position. */
export interface StateSpec {
  readonly input: number;
  readonly output: number;
  /** Zeros when there is none. */
  readonly initial: Value | undefined;
}

export interface Axis {
  readonly input: number;
  readonly axis: number;
}

/** The inputs and outputs of a compiled graph, as a model and all its forks see them. */
export interface Ports {
  readonly inputs: readonly SlotSpec[];
  /** The table's outputs, then those that only feed state. */
  readonly outputs: readonly SlotSpec[];
  readonly listedOutputs: number;
  readonly states: readonly StateSpec[];
  /** The names of the states that the backend may keep on its device. */
  readonly deviceStates?: ReadonlySet<string>;
  /** For each name that the caller gave to several dimensions, those dimensions. */
  readonly equalAxes: ReadonlyMap<string, readonly Axis[]>;
  readonly pinned: ReadonlySet<string>;
  readonly ignored: ReadonlySet<string>;
}

/** What a model must know of the graph that was compiled, as plain data. */
export interface Outline {
  readonly outputs: readonly { readonly name: string; readonly type: ValueType }[];
  readonly nodes: readonly string[];
}

export function outlineOf(graph: Graph): Outline {
  return { outputs: graph.outputs.map(({ name, type }) => ({ name, type })), nodes: graph.nodes.map(nodeLabel) };
}

function namedAxes(type: ValueType, input: number): [string, Axis][] {
  const dims = type.kind === "tensor" ? (type.dims ?? []) : [];
  return dims.flatMap((dim, axis): [string, Axis][] => (typeof dim === "string" ? [[dim, { input, axis }]] : []));
}

/** `graph` is the plan's after optimisation, which may know more of the outputs. */
export function makePorts(plan: Plan, graph: Pick<Outline, "outputs">): Ports {
  const inputs = plan.inputs.filter(({ pinned }) => pinned === undefined);
  const outputs = graph.outputs.map(({ name, type }, i): SlotSpec => {
    return { name, role: "output", type: plan.dimNames.outside(outputType(plan.outputs[i] ?? { name }, type)) };
  });
  const outputPositions = new Map(outputs.map(({ name }, i) => [name, i]));
  const states = inputs.flatMap(({ feedback, initial }, input) => {
    const output = feedback === undefined ? undefined : outputPositions.get(feedback);
    return output === undefined ? [] : [{ input, output, initial }];
  });
  const axes = new Map<string, Axis[]>();
  for (const [name, axis] of inputs.flatMap(({ type, namesBind }, i) => (namesBind ? namedAxes(type, i) : []))) {
    axes.set(name, [...(axes.get(name) ?? []), axis]);
  }
  return {
    inputs: inputs.map(({ name, type }) => ({ name, role: "input", type })),
    outputs,
    listedOutputs: plan.outputs.length,
    states,
    equalAxes: new Map([...axes].filter(([, { length }]) => length > 1)),
    pinned: new Set(plan.inputs.filter(({ pinned }) => pinned !== undefined).map(({ name }) => name)),
    ignored: new Set(plan.ignored),
  };
}
