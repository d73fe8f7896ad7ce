import type { CompileContext, Executable, Placement } from "../../backends/backend.ts";
import { compilesForEachShape } from "../../backends/open.ts";
import { placed, withPlacement } from "../../backends/placed.ts";
import type { ConfiguredBackend } from "../../backends/registry.ts";
import { compileAsIs } from "../../compile/compile.ts";
import { PerShapeExecutable } from "../../compile/per-shape.ts";
import { dependsOnInputs, hasUnknownDType } from "../../compile/shape-inputs.ts";
import { fail, messageOf, throwIfAborted } from "../../errors/index.ts";
import { type Graph, type Node, nodeLabel } from "../../graph/index.ts";
import { inexactHalfFloats, widenFloats } from "../../passes/index.ts";
import { type Assignment, assignNodes, type Preferences, ruledOut } from "./assign.ts";
import { extractorOf, type Group, groupNodes } from "./partition.ts";
import { type Piece, Pipeline } from "./pipeline.ts";
import { type CompileSpare, ExecutableWithSpare } from "./with-spare.ts";

/** A backend can accept every node and still fail on the whole, in the build or in a run. The piece then goes to the others. */
async function compileOrFallBack(
  graph: Graph,
  configured: ConfiguredBackend,
  preferences: Preferences,
  context: CompileContext,
): Promise<Executable> {
  const compileOnOthers: CompileSpare = (error, signal) => {
    const candidates = ruledOut(preferences.candidates, configured.backend.name, messageOf(error));
    return compileSplit(graph, { ...preferences, candidates }, { ...context, signal });
  };
  try {
    const executable = await compileAsIs(graph, configured, context);
    // No other backend can take over buffers or state that this one holds.
    const { runSync, buffer, fork, download } = executable;
    const isBound = (runSync ?? buffer ?? fork ?? download) !== undefined || configured.backend.name === "reference";
    // One that needs fixed shapes for some nodes can find only in a run that it has no kernel for them.
    const mayRefuseLater = configured.backend.needsFixedShapes && dependsOnInputs(graph);
    return mayRefuseLater || (preferences.recoversRuns && !isBound)
      ? new ExecutableWithSpare(executable, compileOnOthers)
      : executable;
  } catch (error) {
    throwIfAborted(context.signal, "The build");
    return compileOnOthers(error, context.signal).catch(() => {
      throwIfAborted(context.signal, "The build");
      throw error;
    });
  }
}

/** A piece whose types wait on a run is split again for each, as a backend may refuse a node only once it sees them. */
function compilePiece(
  graph: Graph,
  configured: ConfiguredBackend,
  preferences: Preferences,
  context: CompileContext,
): Promise<Executable> | Executable {
  const waits = compilesForEachShape(configured)
    ? dependsOnInputs(graph)
    : configured.backend.name !== "reference" && graph.inputs.some(hasUnknownDType);
  if (!waits) return compileOrFallBack(graph, configured, preferences, context);
  return new PerShapeExecutable(graph, context, (fixed, shapeContext) =>
    compileSplit(fixed, preferences, shapeContext, true),
  );
}

function placementOf(
  nodes: readonly Node[],
  assignments: ReadonlyMap<Node, Assignment>,
  configured: ConfiguredBackend,
): Placement[] {
  return nodes.map((node) => placed(nodeLabel(node), configured.backend.name, assignments.get(node)?.reason));
}

/** Whether a 16-bit float would be rounded on its way from one group to another. */
function cutsHalfFloats(graph: Graph, groups: readonly Group<ConfiguredBackend>[]): boolean {
  const inexact = inexactHalfFloats(graph);
  return groups.some(({ nodes }) => {
    const own = new Set(nodes);
    return nodes.some((node) =>
      node.reads().some((read) => inexact.has(read) && read.producer && !own.has(read.producer)),
    );
  });
}

/** Splits a graph among backends. `isSpecialized` says that all that a run can tell of its inputs is already in it. */
export async function compileSplit(
  graph: Graph,
  preferences: Preferences,
  context: CompileContext,
  isSpecialized = false,
  isWidened = false,
): Promise<Executable> {
  const assignments = await assignNodes(graph, preferences);
  const groups = groupNodes(graph.nodes, (node) => assignments.get(node)?.configured as ConfiguredBackend);
  if (groups.length === 1) {
    const [{ owner }] = groups;
    const executable = await (isSpecialized ? compileOrFallBack : compilePiece)(graph, owner, preferences, context);
    return withPlacement(executable, placementOf(graph.nodes, assignments, owner));
  }
  if (context.deviceBuffers?.size) fail("BackendError", "Device buffers need one backend to run the whole graph.");
  if (!isWidened && cutsHalfFloats(graph, groups))
    return compileSplit(widenFloats(graph, { limits: context.limits }), preferences, context, isSpecialized, true);
  const extract = extractorOf(graph, { limits: context.limits });
  const pieceContext = { ...context, feedback: undefined, heldState: undefined };
  const pieces: Piece[] = [];
  try {
    for (const { owner, nodes } of groups) {
      const { graph: piece, reads, gives } = extract(nodes);
      // Nodes that others only wait for leave no trace.
      if (gives.length === 0) continue;
      const executable = await compilePiece(piece, owner, preferences, pieceContext);
      pieces.push({
        backend: owner.backend.name,
        reads,
        gives,
        executable: withPlacement(executable, placementOf(nodes, assignments, owner)),
      });
    }
  } catch (error) {
    await new Pipeline(graph, pieces).dispose();
    throw error;
  }
  return new Pipeline(graph, pieces);
}
