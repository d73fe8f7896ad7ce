import type { Graph, GraphValue } from "@sardonyx/core/kit";
import { cast, load } from "../program/expression.ts";
import type { Port, Program } from "../program/steps.ts";
import { denseView, type View } from "../program/view.ts";
import { dimsOf, dtypeOf, Layout, type LayoutOptions } from "./layout.ts";
import { translateGraph } from "./translate.ts";
import { loadTranslations } from "./translations.ts";

/** Chooses where each value of a canonical graph lies, and gives one or a few steps for each node. */
export async function layOut(graph: Graph, options: LayoutOptions): Promise<Program> {
  await loadTranslations(graph);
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
