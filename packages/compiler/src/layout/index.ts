import {
  describeNode,
  fail,
  type Graph,
  type GraphValue,
  inContext,
  type Node,
  operatorOf,
  qualifiedOp,
} from "@sardonyx/core/internal";
import { cast, load } from "../program/expression.ts";
import type { Port, Program } from "../program/steps.ts";
import { denseView, type View } from "../program/view.ts";
import { controlFlow } from "./control.ts";
import { convolutions } from "./convolution.ts";
import { elementwise } from "./elementwise.ts";
import { forests, isWalkable } from "./forest.ts";
import { indexing } from "./indexing.ts";
import { integerProducts } from "./integer-products.ts";
import { dimsOf, dtypeOf, Layout, type LayoutOptions, type Translation } from "./layout.ts";
import { movement } from "./movement.ts";
import { isUnpackable, packedWeights } from "./packed-weights.ts";
import { pools } from "./pools.ts";
import { products } from "./product.ts";
import { quantization } from "./quantization.ts";
import { recurrences } from "./recurrent.ts";
import { reductions } from "./reductions.ts";
import { resize } from "./resize.ts";

const families = [
  elementwise,
  movement,
  indexing,
  products,
  convolutions,
  pools,
  resize,
  reductions,
  recurrences,
  quantization,
  integerProducts,
  packedWeights,
  forests,
  controlFlow(translateGraph),
];
const translations = new Map(families.flatMap((family) => Object.entries(family)));

/** Compound operators that have a translation of their own for some of their forms. The rest are lowered. */
const compounds = new Map<string, (node: Node) => boolean>([
  // Lowering a Gemm would copy its weights to transpose them, which packing does anyway.
  ["Gemm", ({ outputs }) => outputs[0].dtype === "float32"],
  ...Object.keys(packedWeights).map((op) => [op, isUnpackable] as const),
  ...Object.keys(forests).map((op) => [op, isWalkable] as const),
]);

export const isKept = (node: Node): boolean => compounds.get(qualifiedOp(node))?.(node) ?? false;

export function translationOf(node: Node): Translation | undefined {
  const op = qualifiedOp(node);
  return operatorOf(node) !== undefined && (isKept(node) || !compounds.has(op)) ? translations.get(op) : undefined;
}

function translateNode(layout: Layout, node: Node): void {
  layout.node = node;
  try {
    const translation = translationOf(node) ?? fail("UnsupportedOperator", "jit has no kernel for it.");
    const views = [translation(layout, node)].flat();
    for (const [i, output] of node.outputs.entries()) {
      const view = views[i];
      if (view !== undefined) layout.bind(output, view);
    }
  } catch (error) {
    throw inContext(error, describeNode(node), "BackendError");
  }
}

function translateGraph(layout: Layout, graph: Graph, inputs: readonly View[]): View[] {
  const { node: owner } = layout;
  for (const [i, input] of graph.inputs.entries()) layout.bind(input, inputs[i]);
  for (const node of graph.nodes) {
    if (node.outputs.some(({ name, constant }) => name !== "" && constant === undefined)) translateNode(layout, node);
  }
  layout.node = owner;
  return graph.outputs.map((output) => layout.view(output));
}

/** Chooses where each value of a canonical graph lies, and gives one or a few steps for each node. */
export function layOut(graph: Graph, options: LayoutOptions): Program {
  const layout = new Layout(options);
  const portFor = (value: GraphValue): Port => {
    const dtype = options.widePorts && value.dtype?.endsWith("float16") ? "float32" : dtypeOf(value);
    const { dims, region } = layout.allocate(dtype, dimsOf(value), undefined, { role: "port" });
    return { name: value.name, dims, region };
  };
  const viewOf = ({ region, dims }: Port): View => denseView(region, dims);
  const inputs = graph.inputs.map(portFor);
  const asDeclared = (port: Port, i: number): View => {
    const value = cast(load(viewOf(port)), dtypeOf(graph.inputs[i]));
    return value.kind === "load" ? value.view : layout.compute(port.dims, value);
  };
  const results = translateGraph(layout, graph, inputs.map(asDeclared));
  const outputs = graph.outputs.map(portFor);
  for (const [i, port] of outputs.entries()) layout.write(viewOf(port), cast(load(results[i]), port.region.dtype));
  return { inputs, outputs, steps: layout.steps, faults: layout.faults };
}
