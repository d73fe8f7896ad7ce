import type { Graph, GraphValue, Node } from "@sardonyx/core";
import { describeNode, describeValue, elementCount, fail, inContext, operatorOf } from "@sardonyx/core/kit";
import { layoutOf, type Plan, type Port, type View } from "../plan/plan.ts";
import { dimsOf, dtypeOf, Planner, type Translation } from "../plan/planner.ts";
import { checkIndexable, viewed } from "../plan/term.ts";
import { elementwise } from "./elementwise.ts";
import { conversions } from "./integers.ts";
import { matMul } from "./mat-mul.ts";
import { movement } from "./movement.ts";
import { reductions } from "./reductions.ts";
import { resize } from "./resize.ts";
import { windows } from "./windows.ts";

const translations = new Map(
  [elementwise, conversions, movement, matMul, windows, resize, reductions].flatMap((family) => Object.entries(family)),
);

export function translationOf(node: Node): Translation | undefined {
  return node.is(node.op) && operatorOf(node) !== undefined ? translations.get(node.op) : undefined;
}

function portOf(value: GraphValue, viewOf: (dims: readonly number[]) => View | undefined): Port {
  const [label, dims] = [describeValue(value), dimsOf(value)];
  checkIndexable(elementCount(dims), `The number of elements in ${label}`);
  return { label, dims, dtype: dtypeOf(value), view: elementCount(dims) === 0 ? undefined : viewOf(dims) };
}

function translate(planner: Planner, node: Node, isShared: boolean): void {
  const [output] = node.outputs;
  planner.label = describeNode(node);
  try {
    if (output.constant !== undefined || elementCount(dimsOf(output)) === 0) return;
    const term = (translationOf(node) ?? fail("UnsupportedOperator", "gpujs has no kernel for it."))(planner, node);
    planner.bind(output, isShared ? planner.readable(term) : term);
  } catch (error) {
    throw inContext(error, planner.label, "BackendError");
  }
}

/** Turns a canonical graph into kernels. */
export function planGraph(graph: Graph): Plan {
  const planner = new Planner();
  const inputs = graph.inputs.map((input) =>
    portOf(input, (dims) => {
      const layout = layoutOf(dims);
      const view = { layout, buffer: { kind: "input", texels: layout.texels } } as const;
      planner.bind(input, viewed(view));
      return view;
    }),
  );
  const results = new Set(graph.outputs);
  for (const node of graph.nodes) {
    const [output] = node.outputs;
    translate(planner, node, (graph.readers.get(output)?.length ?? 0) + Number(results.has(output)) > 1);
  }
  const outputs = graph.outputs.map((output) => {
    planner.label = output.producer ? describeNode(output.producer) : describeValue(output);
    return portOf(output, () => planner.stored(planner.term(output)).view);
  });
  return { inputs, outputs, checks: planner.checks, kernels: planner.kernels, reads: planner.reads };
}
