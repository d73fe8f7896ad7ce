import {
  type CompileContext,
  elementCount,
  fail,
  type Graph,
  isFixed,
  loadLowerings,
  loadWeights,
  packedByteLength,
  quote,
  throwIfAborted,
  unifyOpsets,
  weightBytes,
} from "@sardonyx/core/internal";
import type { InferenceSession } from "onnxruntime-common";
import { adaptBoundary, type Boundary } from "./boundary/index.ts";
import { correctGraph } from "./corrections.ts";
import type { Engine } from "./engine.ts";
import { engineError } from "./errors.ts";
import { remedyRefusal } from "./remedies.ts";
import { type EngineModel, serialize } from "./serialize.ts";

/** A loaded session, with the names under which it takes and gives the boundary's parts. */
export interface OpenSession extends Pick<EngineModel, "inputNames" | "outputNames"> {
  readonly session: InferenceSession;
  readonly boundary: Boundary;
}

/** Each remedy mends one kind of node, so this is far more than a real model needs. */
const MOST_REMEDIES = 64;

/** The weights, and the values that the most demanding node holds at once. */
function leastMemory(graph: Graph): number {
  let working = 0;
  for (const node of graph.nodes) {
    let bytes = 0;
    for (const { dtype, dims, isWeight } of new Set([...node.reads(), ...node.outputs])) {
      if (!isWeight && dtype !== null && isFixed(dims)) bytes += packedByteLength(dtype, elementCount(dims));
    }
    working = Math.max(working, bytes);
  }
  return weightBytes(graph) + working;
}

function checkMemory({ backend, memoryBytes }: Engine, graph: Graph): void {
  if (memoryBytes === undefined) return;
  const needed = leastMemory(graph);
  if (needed < memoryBytes) return;
  const bound = `the backend ${quote(backend)} can address only ${memoryBytes / 2 ** 30} GB`;
  fail(
    "LimitExceeded",
    `The model needs at least ${needed} bytes, but ${bound}. Use "cpu-native", or a smaller model.`,
  );
}

/** Loads a graph into the engine, restating what the engine gets wrong and whatever it then refuses. */
export async function openSession(
  engine: Engine,
  given: Graph,
  { limits, signal }: CompileContext,
): Promise<OpenSession> {
  checkMemory(engine, given);
  await Promise.all([loadWeights(given, signal), loadLowerings(given.allNodes())]);
  let graph = correctGraph(given, limits);
  let firstRefusal: unknown;
  for (let remedies = 0; ; remedies++) {
    throwIfAborted(signal, "Building the model");
    const boundary = adaptBoundary(graph, limits);
    const { bytes, options, inputNames, outputNames } = serialize(engine, unifyOpsets(boundary.graph, { limits }));
    try {
      const session = await engine.queue.add(() => engine.module.InferenceSession.create(bytes, options));
      return { session, boundary, inputNames, outputNames };
    } catch (error) {
      firstRefusal = engineError(error, engine.backend, "build", graph);
      const remedied = remedies < MOST_REMEDIES ? await remedyRefusal(graph, error, limits) : undefined;
      if (remedied === undefined) throw firstRefusal;
      graph = remedied;
    }
  }
}
