import { inContext, quote, SardonyxError, throwIfAborted } from "../../errors/index.ts";
import type { Graph } from "../../graph/index.ts";
import type { CompileContext, Executable } from "../backend.ts";
import type { Target } from "../registry.ts";
import { PerShapeExecutable } from "./per-shape.ts";
import { dependsOnInputs } from "./shape-inputs.ts";
import { checkSupport } from "./support.ts";

/** Whatever a backend throws reaches the caller as a SardonyxError that names the backend. */
export function backendError(error: unknown, backend: string, activity: string): SardonyxError {
  if (error instanceof SardonyxError) return error;
  return inContext(error, `The backend ${quote(backend)} failed to ${activity}`, "BackendError");
}

/** Hands a graph to a backend as it stands. */
export async function compileAsIs(graph: Graph, target: Target, context: CompileContext): Promise<Executable> {
  const { backend, config } = target;
  throwIfAborted(context.signal, "The build");
  try {
    checkSupport(graph, target);
    return await backend.compile(graph, config, context);
  } catch (error) {
    throw backendError(error, backend.name, "compile the graph");
  }
}

/** Compiles a prepared graph: now, or for each shape as it comes if the backend needs that. */
export async function compileGraph(graph: Graph, target: Target, context: CompileContext): Promise<Executable> {
  if (!target.backend.needsFixedShapes || !dependsOnInputs(graph)) return compileAsIs(graph, target, context);
  try {
    checkSupport(graph, target);
  } catch (error) {
    throw backendError(error, target.backend.name, "compile the graph");
  }
  return new PerShapeExecutable(graph, target, context, (fixed, shapeContext) =>
    compileAsIs(fixed, target, shapeContext),
  );
}
