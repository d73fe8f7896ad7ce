import { compareValues, type Tolerance } from "@sardonyx/conformance";
import {
  type LoadModelOptions,
  loadModel,
  type ModelData,
  makeModelData,
  type Tensor,
  type Value,
} from "@sardonyx/core";
import { type GraphValue, inputValue, tensorType, transformGraph } from "@sardonyx/core/kit";
import { isTensor } from "@sardonyx/core/tooling";
import { refit } from "./mutate/tensors.ts";
import type { Specimen } from "./seeds/index.ts";
import { codeOfRefusal, Fault } from "./verdict.ts";

/** The later ones lie in what the longest left behind. */
const GROWTHS = [0, 1, 4, 2, 3];

async function compareAlong(
  size: number,
  { graph }: ModelData,
  tensors: readonly Tensor[],
  options: LoadModelOptions,
  tolerance: Tolerance,
): Promise<void> {
  const grown = (dims: readonly number[], by: number): number[] =>
    dims.map((each) => (each === size ? size + by : each));
  const opened = ({ name, dtype }: GraphValue, i: number): GraphValue =>
    inputValue(
      name,
      tensorType(
        dtype,
        tensors[i].dims.map((each) => (each === size ? null : each)),
      ),
    );
  const bindings = new Map(graph.inputs.map((input, i) => [input, opened(input, i)]));
  const data = makeModelData(transformGraph(graph, { bindings }));
  const open = await loadModel(data, options);
  const exact = await loadModel(data, { ...options, config: { padding: false } });
  for (const growth of GROWTHS) {
    const feeds = Object.fromEntries(
      tensors.map((tensor, i) => [graph.inputs[i].name, refit(tensor, tensor.dtype, grown(tensor.dims, growth))]),
    );
    const expected = await exact.infer<Record<string, Value>>(feeds).catch(codeOfRefusal);
    const actual = await open.infer<Record<string, Value>>(feeds).catch(codeOfRefusal);
    const difference =
      typeof expected === "string" || typeof actual === "string"
        ? typeof actual !== typeof expected &&
          `is ${typeof actual === "string" ? actual : `given, and not ${expected}`}`
        : compareValues(new Map(Object.entries(actual)), new Map(Object.entries(expected)), tolerance);
    if (difference) throw new Fault(`With open dims and ${size} grown by ${growth}, the result ${difference}.`);
  }
  await Promise.all([open.dispose(), exact.dispose()]);
}

/** Lets the axes of each size in turn grow from run to run. One module must answer as a module for each does. */
export async function checkOpenDims(
  data: ModelData,
  { feeds }: Specimen,
  options: LoadModelOptions,
  tolerance: Tolerance,
): Promise<void> {
  const tensors = data.graph.inputs.map(({ name }) => feeds.get(name));
  if (!tensors.every(isTensor)) return;
  for (const size of new Set(tensors.flatMap(({ dims }) => dims)))
    await compareAlong(size, data, tensors, options, tolerance).catch(codeOfRefusal);
}
