import { fail, quote } from "../../errors/index.ts";
import { type Graph, inputValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { asStored, isTensor, typeOfValue, type Value, zeros } from "../../tensor/index.ts";
import type { Backend, CompileContext, Executable, JsonObject } from "../backend.ts";
import { MOST_CACHED_SHAPES } from "../compile/per-shape.ts";
import { dependsOnInputs } from "../compile/shape-inputs.ts";
import type { Preferences } from "../composite/assign.ts";
import { compileSplit } from "../composite/split.ts";
import { booleanField, listField, parseConfigFields, threadsField } from "../config.ts";
import { fixedTensorType } from "../model/slot.ts";
import { checkBackendName } from "../registry.ts";
import { compileFastest } from "./measure.ts";
import { type AutoConfig, builtInNames, candidateNamed, describeGrowingState, rankBackends } from "./rank.ts";
import { RoutedExecutable } from "./routed.ts";
import { classifyWork, estimateWork, type GraphSize } from "./work.ts";

const nameField = { expected: "a backend's name", accepts: (json: unknown): boolean => typeof json === "string" };

function parseConfig(json: JsonObject): AutoConfig {
  const config = parseConfigFields<AutoConfig>("auto", json, {
    measure: booleanField(false),
    threads: threadsField,
    backends: listField<string, undefined>(nameField, undefined),
  });
  const nested = config.backends?.map(checkBackendName).find((name) => name === "auto" || name === "composite");
  return nested === undefined
    ? config
    : fail("InvalidBackendConfig", `The backend "auto" cannot choose ${quote(nested)}.`);
}

function sizeOf(graph: Graph): GraphSize {
  return classifyWork(estimateWork(graph), graph.nodes.length);
}

async function compileBySize(
  graph: Graph,
  config: AutoConfig,
  size: GraphSize,
  context: CompileContext,
): Promise<Executable> {
  return compileSplit(graph, await rankBackends(graph, config, size, describeGrowingState(graph, context)), context);
}

async function startsWithEngine({ candidates: [first] }: Preferences): Promise<boolean> {
  return first.name !== "reference" && typeof (await first.resolve()) !== "string";
}

/** With open dims, the size of the graph is known only in a run: a batch of 1 may be small, and one of 100 large. */
function routeBySize(graph: Graph, config: AutoConfig, first: Executable, context: CompileContext): Executable {
  const sizesByElements = new Map<number, GraphSize>();
  let isRestless = false;
  const routeOf = (inputs: readonly Value[]): GraphSize | "restless" => {
    let elements = 0;
    for (const input of inputs) if (isTensor(input)) elements += input.data.length;
    const known = sizesByElements.get(elements);
    if (known !== undefined) return known;
    isRestless ||= sizesByElements.size >= MOST_CACHED_SHAPES;
    if (isRestless) return "restless";
    const bindings = new Map(
      graph.inputs.map((input, i) => [
        input,
        isTensor(inputs[i]) ? inputValue(input.name, typeOfValue(inputs[i])) : input,
      ]),
    );
    const size =
      sizeOf(transformGraph(graph, { bindings, limits: context.limits, lenient: true })) === "small"
        ? "small"
        : "large";
    sizesByElements.set(elements, size);
    return size;
  };
  return new RoutedExecutable<GraphSize | "restless">(["small", first], routeOf, async (route, _, { signal }) => {
    const engine =
      route === "restless" ? await rankBackends(graph, config, "large", "the inputs have had many shapes") : undefined;
    // Without an engine, compiling for each shape is still far quicker than `reference`.
    if (engine !== undefined && (await startsWithEngine(engine)))
      return compileSplit(graph, engine, { ...context, signal });
    return compileBySize(graph, config, "large", { ...context, signal });
  });
}

function zeroInputs(graph: Graph): Value[] | undefined {
  const types = graph.inputs.map(({ type }) => fixedTensorType(type));
  return types.every((type) => type !== undefined)
    ? types.map(({ dtype, dims }) => asStored(zeros(dtype, dims)))
    : undefined;
}

/** Times the candidates on zeros now or, where a shape waits on the inputs, on those of the first run. */
async function compileMeasured(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  const growing = describeGrowingState(graph, context);
  const candidates = (config.backends ?? builtInNames)
    .filter((name) => name !== "reference")
    .map((name) => candidateNamed(name, config, growing));
  const measure = async (inputs: readonly Value[], signal: AbortSignal | undefined): Promise<Executable> =>
    (await compileFastest(graph, candidates, inputs, { ...context, signal })) ??
    compileBySize(graph, config, sizeOf(graph), { ...context, signal });
  const inputs = dependsOnInputs(graph) ? undefined : zeroInputs(graph);
  if (inputs !== undefined) return measure(inputs, context.signal);
  const guess = await compileBySize(graph, config, sizeOf(graph), context);
  return new RoutedExecutable(
    ["guessed", guess],
    () => "measured",
    (_, firstInputs, { signal }) => measure(firstInputs, signal),
  );
}

async function compile(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  if (context.deviceBuffers?.size)
    fail("BackendError", 'The backend "auto" takes no device buffers. Name the backend that owns the device.');
  if (config.measure) return compileMeasured(graph, config, context);
  const size = sizeOf(graph);
  const executable = await compileBySize(graph, config, size, context);
  const mayOutgrow =
    size === "small" && graph.inputs.some(({ type }) => type.kind === "tensor" && !fixedTensorType(type));
  return mayOutgrow && describeGrowingState(graph, context) === undefined
    ? routeBySize(graph, config, executable, context)
    : executable;
}

/** Chooses among the backends that are present, and falls back node by node, ending in `reference`. */
export const autoBackend: Backend<AutoConfig> = {
  name: "auto",
  apiVersion: 1,
  needsFixedShapes: false,
  availability: async () => ({ ok: true }),
  parseConfig,
  // Only `compile` can wait for other backends to load. It reports the nodes that all of them refuse.
  supports: () => ({ ok: true }),
  compile,
};
