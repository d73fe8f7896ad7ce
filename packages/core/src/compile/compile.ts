import type { CompileContext, Executable } from "../backends/backend.ts";
import { compilesForEachShape } from "../backends/open.ts";
import type { ConfiguredBackend } from "../backends/registry.ts";
import { checkSupport } from "../backends/support.ts";
import { inContext, quote, SardonyxError, throwIfAborted } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import { PerShapeExecutable } from "./per-shape.ts";
import { dependsOnInputs } from "./shape-inputs.ts";

/** Whatever a backend throws reaches the caller as a SardonyxError that names the backend. */
export function backendError(error: unknown, backend: string, activity: string): SardonyxError {
  if (error instanceof SardonyxError) return error;
  return inContext(error, `The backend ${quote(backend)} failed to ${activity}`, "BackendError");
}

/** Hands a graph to a backend as it stands. */
export async function compileAsIs(
  graph: Graph,
  configured: ConfiguredBackend,
  context: CompileContext,
): Promise<Executable> {
  const { backend, config } = configured;
  throwIfAborted(context.signal, "The build");
  try {
    checkSupport(graph, configured);
    return await backend.compile(graph, config, context);
  } catch (error) {
    throw backendError(error, backend.name, "compile the graph");
  }
}

/** Compiles a prepared graph: now, or for each shape as it comes if the backend needs that. */
export async function compileGraph(
  graph: Graph,
  configured: ConfiguredBackend,
  context: CompileContext,
): Promise<Executable> {
  if (!compilesForEachShape(configured) || !dependsOnInputs(graph)) return compileAsIs(graph, configured, context);
  try {
    checkSupport(graph, configured);
  } catch (error) {
    throw backendError(error, configured.backend.name, "compile the graph");
  }
  return new PerShapeExecutable(graph, context, (fixed, shapeContext) => compileAsIs(fixed, configured, shapeContext));
}
