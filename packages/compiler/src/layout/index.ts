import type { Graph, GraphValue } from "@sardonyx/core/kit";
import { isFixed } from "@sardonyx/core/kit";
import { cast, load } from "../program/expression.ts";
import type { Port, Program } from "../program/steps.ts";
import { denseView, type View } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { dtypeOf, Layout, type LayoutOptions, needsFixed } from "./layout.ts";
import { translateGraph } from "./translate.ts";
import { loadTranslations } from "./translations.ts";

/** Chooses where each value of a canonical graph lies, and gives one or a few steps for each node. */
export async function layOut(graph: Graph, options: LayoutOptions): Promise<Program> {
  await loadTranslations(graph);
  const layout = new Layout(options);
  const { sizer } = layout;
  const portFor = (value: GraphValue, dims: Sizes): Port => {
    const dtype = options.widePorts && value.dtype?.endsWith("float16") ? "float32" : dtypeOf(value);
    return { name: value.name, dims, region: layout.allocate(dtype, dims, undefined, { role: "port" }).region };
  };
  const viewOf = ({ region, dims }: Port): View => denseView(region, dims);
  const inputDims =
    sizer?.bindInputs(graph) ?? graph.inputs.map(({ dims }) => (isFixed(dims) ? dims : needsFixed("every size")));
  const cached = sizer?.openCaches(graph, inputDims);
  const inputs = graph.inputs.map((input, i) => {
    const region = cached?.get(input)?.region;
    return region ? { name: input.name, dims: inputDims[i], region } : portFor(input, inputDims[i]);
  });
  const asDeclared = (port: Port, i: number): View => {
    const value = cast(load(cached?.get(graph.inputs[i]) ?? viewOf(port)), dtypeOf(graph.inputs[i]));
    return value.kind === "load" ? value.view : layout.compute(port.dims, value);
  };
  const all = translateGraph(layout, graph, inputs.map(asDeclared));
  const results = sizer?.checkProbes(all) ?? all;
  const caches = sizer?.caches ?? [];
  const isCache = (i: number): boolean => caches.some(({ output }) => output === i);
  const outputs = results.map(({ dims, region }, i) =>
    isCache(i) ? { name: graph.outputs[i].name, dims, region } : portFor(graph.outputs[i], dims),
  );
  for (const [i, port] of outputs.entries())
    if (!isCache(i)) layout.write(viewOf(port), cast(load(results[i]), port.region.dtype));
  return { inputs, outputs, steps: layout.block.steps, faults: layout.faults, caches, sizes: sizer?.plan };
}
