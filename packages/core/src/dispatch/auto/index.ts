import type { Backend, CompileContext, Executable, JsonObject } from "../../backends/backend.ts";
import { booleanField, listField, parseConfigFields, threadsField } from "../../backends/config.ts";
import { checkBackendName } from "../../backends/registry.ts";
import { dependsOnInputs } from "../../compile/shape-inputs.ts";
import { fail, quote } from "../../errors/index.ts";
import type { Graph } from "../../graph/index.ts";
import { asStored, fixedTensorType, type Value, zeros } from "../../tensor/index.ts";
import { compileBySize } from "./by-size.ts";
import { DeferredExecutable } from "./deferred.ts";
import { compileFastest } from "./measure.ts";
import { type AutoConfig, builtInNames, candidateNamed, describeGrowingState } from "./rank.ts";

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
    compileBySize(graph, config, { ...context, signal });
  const inputs = dependsOnInputs(graph) ? undefined : zeroInputs(graph);
  if (inputs !== undefined) return measure(inputs, context.signal);
  const guess = await compileBySize(graph, config, context);
  return new DeferredExecutable(guess, (firstInputs, { signal }) => measure(firstInputs, signal));
}

async function compile(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  if (context.deviceBuffers?.size)
    fail("BackendError", 'The backend "auto" takes no device buffers. Name the backend that owns the device.');
  return (config.measure ? compileMeasured : compileBySize)(graph, config, context);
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
