// Outputs that are added to a graph only to be checked: the premise of a rewrite that holds in some runs, or the dims
// that an operator would have checked before it was lowered.
import {
  adopt,
  Composer,
  Constant,
  Draft,
  decompositionOf,
  describeNode,
  describeValue,
  fail,
  formatType,
  type Graph,
  type GraphValue,
  inputValue,
  isFixed,
  isInteger,
  type Limits,
  loadAppendingAttention,
  mainOpset,
  type Node,
  numbersOf,
  sameDims,
  tensorOf,
  tensorType,
  traitsOf,
  transformGraph,
  tryExpansion,
  weightValue,
} from "@sardonyx/core/kit";
import { MOST_FOLLOWED_ELEMENTS } from "../layout/open/known-elements.ts";
import type { Probe } from "../layout/open/sizer.ts";

/** The guess that each GroupQueryAttention only appends to a cache that is full. */
export const APPENDING = "appending attention";

/** The lowerings are written for this opset or a later one. */
const LEAST_OPSET = 21;

function withOutputs(graph: Graph, limits: Limits, make: (g: Composer) => readonly GraphValue[]): Graph {
  const g = new Composer({ opset: Math.max(mainOpset(graph), LEAST_OPSET), limits });
  const names = new Set(graph.outputs.map(({ name }) => name));
  const named = (value: GraphValue): GraphValue => {
    let name = `probe ${names.size}`;
    while (names.has(name)) name += "'";
    names.add(name);
    return g.add({ op: "Identity", opset: g.opset, inputs: [value], outputNames: [name] }).outputs[0];
  };
  const outputs = [...graph.outputs, ...make(g).map(named)];
  return graph.with({ nodes: [...graph.nodes, ...g.nodes], outputs });
}

/** The numbers that a rule may read, such as a Split's lengths. */
const shortList = (value: GraphValue): unknown =>
  isInteger(value.dtype) && (value.constant?.elementCount ?? Infinity) <= MOST_FOLLOWED_ELEMENTS && numbersOf(value);

/** An elementwise operator on one tensor takes any dims. */
function mayRefuseDims(node: Node): boolean {
  const tensors = node.inputs.filter((input) => input !== undefined && input.dims?.length !== 0);
  return decompositionOf(node) !== undefined && !(traitsOf(node).isElementwise && tensors.length === 1);
}

/** A decomposition often takes dims that its operator refuses, so each run holds them to the operator's own rule. */
export function withShapeRules(graph: Graph, limits: Limits): { graph: Graph; probes: Probe[] } {
  const openInputs = ({ inputs }: Node): GraphValue[] => [
    ...new Set(inputs.filter((input): input is GraphValue => Boolean(input?.dims && !isFixed(input.dims)))),
  ];
  const nodes = graph.nodes.filter((node) => mayRefuseDims(node) && openInputs(node).length > 0);
  if (nodes.length === 0) return { graph, probes: [] };
  const hasResult = ({ outputs: [first] }: Node): boolean => first.name !== "" && first.type.kind === "tensor";
  const numbers = new Map<string, number>();
  const probeOf = (node: Node): Probe => {
    const open = openInputs(node);
    const operands = node.inputs.map(
      (input) => input && [formatType(input.type), open.indexOf(input), shortList(input)],
    );
    const form = JSON.stringify([node.op, node.opset, hasResult(node), operands, [...node.attributes]], (_, each) =>
      typeof each === "bigint" ? `${each}` : each,
    );
    numbers.set(form, numbers.get(form) ?? numbers.size);
    const check = (sizes: readonly number[]): void => {
      const rest = [...sizes];
      const sized = open.map(({ name, dtype, dims }) =>
        inputValue(name, tensorType(dtype, rest.splice(0, dims?.length))),
      );
      const inputs = node.inputs.map((input) => sized[open.indexOf(input as GraphValue)] ?? input);
      const [{ dims }] = new Draft({ opset: node.opset, limits }).add({ ...node, inputs }).outputs;
      if (hasResult(node) && isFixed(dims) && !sameDims(dims, rest))
        fail(
          "DimensionMismatch",
          `${describeNode(node)}: its lowered form does not take the dims of ${sized.map(describeValue).join(" and ")}.`,
        );
    };
    return { name: `rule ${numbers.get(form)}`, check };
  };
  const shapesOf = (g: Composer, node: Node): GraphValue =>
    g.concat(
      [...openInputs(node), ...(hasResult(node) ? [node.outputs[0]] : [])].map((value) => g.op("Shape", [value])),
      0,
    );
  return {
    graph: withOutputs(graph, limits, (g) => nodes.map((node) => shapesOf(g, node))),
    probes: nodes.map(probeOf),
  };
}

/** Gives each If that has one of these conditions its side. One more output says whether each was right. */
export function withChoices(graph: Graph, choices: ReadonlyMap<GraphValue, boolean>, limits: Limits): Graph {
  const checked = withOutputs(graph, limits, (g) =>
    Array.from(choices, ([value, side]) => (side ? value : g.op("Not", [value]))),
  );
  return transformGraph(checked, {
    limits,
    revise(spec, original, depth) {
      const side = depth === 0 && original.is("If") ? choices.get(original.inputs[0] as GraphValue) : undefined;
      if (side === undefined) return undefined;
      return { ...spec, inputs: [weightValue("side", Constant.fromTensor(tensorOf("bool", [], [Number(side)])))] };
    },
  });
}

/** Restates each GroupQueryAttention that has a past with a plain Concat. Gives nothing if there is none. */
export async function withAppendingAttention(graph: Graph, limits: Limits): Promise<Graph | undefined> {
  const isAttention = ({ op, domain }: Node): boolean => op === "GroupQueryAttention" && domain === "com.microsoft";
  if (!graph.nodes.some(isAttention)) return undefined;
  const { mayAppend, onlyAppends, appending } = await loadAppendingAttention();
  const nodes = graph.nodes.filter((node) => isAttention(node) && mayAppend(node));
  if (nodes.length === 0) return undefined;
  const checked = withOutputs(graph, limits, (g) => [
    nodes.map((node) => onlyAppends(g, node)).reduce((a, b) => g.op("And", [a, b])),
  ]);
  return transformGraph(checked, {
    limits,
    visit(node, draft, { original }) {
      const expanded = nodes.includes(original)
        ? tryExpansion(appending, node, Math.max(draft.opset, LEAST_OPSET), draft)
        : undefined;
      if (expanded !== undefined) adopt(draft, expanded.draft.nodes, expanded.draft.weights);
      return expanded?.results;
    },
  });
}
