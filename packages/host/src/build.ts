import { compile, repertoireOf, splitHostOutputs } from "@sardonyx/compiler";
import {
  type CompileContext,
  canonicalize,
  dependsOnInputs,
  type Executable,
  type Graph,
  SardonyxError,
  throwIfAborted,
} from "@sardonyx/core/kit";
import { fixedExecutable, shapeExecutable } from "./executable.ts";
import { type HostOptions, start } from "./start.ts";

async function buildFixed(graph: Graph, context: CompileContext, options: HostOptions): Promise<Executable> {
  const { limits, isOneOfManyShapes, signal } = context;
  const { graph: canonical, dressAll } = splitHostOutputs(
    await canonicalize(repertoireOf(options.backend), graph, limits),
  );
  throwIfAborted(signal, "The build");
  const { machine, placement } = await start(
    canonical,
    (threads) => compile(canonical, { ...options, limits, threads }),
    context,
    { ...options, portSets: isOneOfManyShapes ? 1 : 2 },
  );
  return (isOneOfManyShapes ? shapeExecutable : fixedExecutable)({ ...machine, placement, dressAll });
}

/** A compiled backend's `compile`. */
export async function buildExecutable(
  graph: Graph,
  context: CompileContext,
  options: HostOptions,
): Promise<Executable> {
  try {
    if (!dependsOnInputs(graph)) return await buildFixed(graph, context, options);
  } catch (error) {
    // Some size may depend on data.
    if (!(error instanceof SardonyxError && error.code === "UnsupportedOperator")) throw error;
  }
  return (await import("./open/executable.ts")).buildOpen(graph, context, options);
}
