import type { Graph, GraphValue, Node } from "@sardonyx/core";
import { describeNode, describeValue, fail, inContext, operatorOf } from "@sardonyx/core/kit";
import type { TfType } from "../engine/engine.ts";
import { typeFor } from "../engine/transfer.ts";
import { denseSlot } from "../layout/order.ts";
import { table, type View, viewOf } from "../layout/view.ts";
import type { Block } from "../program/block.ts";
import { Slot } from "../program/slot.ts";
import type { Trace } from "../program/trace.ts";
import { control } from "./control.ts";
import { conversions } from "./conversions.ts";
import { elementwise } from "./elementwise.ts";
import { indexing } from "./indexing.ts";
import { movement } from "./movement.ts";
import { pools } from "./pools.ts";
import { products } from "./products.ts";
import { recurrent } from "./recurrent.ts";
import { reductions } from "./reductions.ts";
import { resize } from "./resize.ts";
import { dimsOf, type Scope, type Translation } from "./translation.ts";

const families = [
  control,
  conversions,
  elementwise,
  indexing,
  movement,
  pools,
  products,
  recurrent,
  reductions,
  resize,
];
const translations = new Map(families.flatMap((family) => Object.entries(family)));

export function translationOf(node: Node): Translation | undefined {
  return node.is(node.op) && operatorOf(node) !== undefined ? translations.get(node.op) : undefined;
}

function typeOf(value: GraphValue): TfType {
  const type = value.type.kind === "tensor" ? typeFor(value.dtype) : undefined;
  return type ?? fail("UnsupportedOperator", `tfjs cannot hold ${describeValue(value)}.`);
}

class Translator implements Scope {
  readonly trace: Trace;
  readonly #views = new Map<GraphValue, View>();

  constructor(trace: Trace) {
    this.trace = trace;
  }

  call(graph: Graph, inputs: readonly View[]): View[] {
    for (const [i, input] of graph.inputs.entries()) this.#views.set(input, inputs[i]);
    for (const node of graph.nodes) {
      this.trace.node = node;
      try {
        this.#translate(node);
      } catch (error) {
        throw inContext(error, describeNode(node), "BackendError");
      }
    }
    return graph.outputs.map((output) => this.#viewOf(output));
  }

  #translate(node: Node): void {
    if (node.fault !== undefined) fail("UnsupportedOperator", `tfjs cannot put off its fault: ${node.fault.message}`);
    const outputs = node.outputs.filter(({ name }) => name !== "");
    if (outputs.every((output) => output.constant !== undefined || output.dims?.includes(0))) return;
    const translation = translationOf(node) ?? fail("UnsupportedOperator", "tfjs has no kernel for it.");
    const inputs = node.inputs.map((input) => input && this.#viewOf(input)) as View[];
    const results = [translation(inputs, node, this)].flat();
    for (const [i, output] of node.outputs.entries()) this.#views.set(output, results[i]);
  }

  #viewOf(value: GraphValue): View {
    const { trace } = this;
    if (value.dims?.includes(0)) return table(trace, typeOf(value), dimsOf(value), []);
    if (value.constant !== undefined) return viewOf(trace, trace.weight(value.name, value.constant, typeOf(value)));
    return this.#views.get(value) ?? fail("UnsupportedOperator", `tfjs does not compute ${describeValue(value)}.`);
  }
}

/** Turns a canonical graph into kernel calls. Its inputs and outputs lie in ONNX's own order. */
export function translateGraph(graph: Graph, trace: Trace): Block {
  const inputs = graph.inputs.map((input) => new Slot(typeOf(input), dimsOf(input)));
  return trace.block(inputs, () => {
    const results = new Translator(trace).call(
      graph,
      inputs.map((slot) => viewOf(trace, slot)),
    );
    return results.map((view) => denseSlot(view));
  });
}
