import {
  type CompileContext,
  elementCount,
  fail,
  type Graph,
  isFixed,
  loadLowerings,
  loadWeights,
  messageOf,
  packedByteLength,
  quote,
  replaceFaultyBodies,
  SardonyxError,
  throwIfAborted,
  unifyOpsets,
  weightBytes,
} from "@sardonyx/core/kit";
import type { InferenceSession } from "onnxruntime-common";
import { adaptBoundary, type Boundary } from "./boundary/index.ts";
import type { Engine } from "./engine.ts";
import { blamedNode, engineError } from "./errors.ts";
import { withExactOptimiser } from "./exact-optimiser.ts";
import { correctGraph } from "./restate/corrections/index.ts";
import { fenceHazards } from "./restate/fences/index.ts";
import { remedyRefusal } from "./restate/remedies.ts";
import { type EngineModel, serialize } from "./serialize.ts";

/** A loaded session, with the names under which it takes and gives the boundary's parts. */
export interface OpenSession extends Pick<EngineModel, "inputNames" | "outputNames"> {
  readonly session: InferenceSession;
  readonly boundary: Boundary;
  /** The errors of ill-shaped bodies, in whose place the engine has stand-ins that fail when they run. */
  readonly faults: readonly SardonyxError[];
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

/** An output of an operator that core does not know may be of a kind that the native engine aborts on. */
async function checkOutputs({ backend, queue }: Engine, session: InferenceSession): Promise<void> {
  const output = session.outputMetadata.find((each) => !each.isTensor || /^u?int4$/.test(each.type));
  if (output === undefined) return;
  await queue.add(() => session.release());
  const kind = output.isTensor ? `a tensor of ${output.type}` : "not a tensor";
  fail(
    "InvalidDType",
    `The backend ${quote(backend)} cannot return ${quote(output.name)}, which is ${kind} and whose type was not known beforehand.`,
  );
}

type Corrected = ReturnType<typeof replaceFaultyBodies>;

const isOptimised = ({ options }: Engine): boolean => options.graphOptimizationLevel !== "disabled";

/** Loads a graph into the engine, restating whatever it refuses. */
async function load(engine: Engine, given: Graph, { limits, signal }: CompileContext): Promise<OpenSession> {
  const correct = (source: Graph): Corrected => replaceFaultyBodies(correctGraph(source, limits), { limits });
  let source = given;
  let { graph, faults } = correct(given);
  // An operator's first refusal is of the node as the user knows it, and later ones are of its restatements.
  const refusals = new Map<string | undefined, SardonyxError>();
  for (let remedies = 0; ; remedies++) {
    throwIfAborted(signal, "Building the model");
    // Last of all, since lowering a node would also tidy the fences away.
    const adapted = adaptBoundary(isOptimised(engine) ? fenceHazards(graph, limits) : graph, limits);
    const boundary = { ...adapted, graph: unifyOpsets(adapted.graph, { limits }) };
    const model = serialize(engine, boundary.graph);
    const { bytes, options, inputNames, outputNames } = model;
    try {
      const session = await engine.queue.add(
        () => engine.createSession?.(model, boundary) ?? engine.module.InferenceSession.create(bytes, options),
      );
      await checkOutputs(engine, session);
      return { session, boundary, inputNames, outputNames, faults };
    } catch (error) {
      if (error instanceof SardonyxError) throw error;
      const blamed = blamedNode(error, boundary.graph);
      const refusal = refusals.get(blamed?.op) ?? engineError(error, engine.backend, "build", boundary.graph);
      if (remedies === MOST_REMEDIES) throw refusal;
      // What a remedy makes may need correcting in its turn. Failing that, the refused node is one that a correction made.
      const remedied = remedyRefusal(source, messageOf(error), blamed, limits);
      if (remedied === undefined) {
        const restated = remedyRefusal(graph, messageOf(error), blamed, limits);
        if (restated === undefined) throw refusal;
        graph = restated;
      } else {
        source = remedied;
        ({ graph, faults } = correct(source));
      }
      if (blamed !== undefined) refusals.set(blamed.op, refusal);
    }
  }
}

/** The engine's optimiser makes invalid graphs of some valid ones, such as a quantized AveragePool with dilations. */
function mayBeOptimiserFault(engine: Engine, error: unknown): boolean {
  const isVague = error instanceof SardonyxError && error.code === "BackendError";
  return isVague && isOptimised(engine);
}

export async function openSession(configured: Engine, given: Graph, context: CompileContext): Promise<OpenSession> {
  const engine = withExactOptimiser(configured, given);
  checkMemory(engine, given);
  await Promise.all([loadWeights(given, context.signal), loadLowerings(given.allNodes())]);
  return load(engine, given, context).catch((error) => {
    if (!mayBeOptimiserFault(engine, error)) throw error;
    return load({ ...engine, options: { ...engine.options, graphOptimizationLevel: "disabled" } }, given, context);
  });
}
