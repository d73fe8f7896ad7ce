// Builds a model in a worker. Core imports this file only when one is asked for.
import { hostFor } from "#worker-host";
import type { CompileContext, Executable } from "../backends/backend.ts";
import { toJsonObject } from "../backends/config.ts";
import { fail, quoteAll, SardonyxError } from "../errors/index.ts";
import { loadWeights } from "../files/weights.ts";
import { type Graph, qualifiedOp } from "../graph/index.ts";
import { operatorOf } from "../ops/index.ts";
import type { Outline } from "../tables/ports.ts";
import { backendsFor } from "./backends.ts";
import { RemoteExecutable } from "./remote-executable.ts";

function withOwnOperators(error: unknown, graph: Graph): unknown {
  if (!(error instanceof SardonyxError) || error.code !== "UnsupportedOperator") return error;
  const own = graph.allNodes().filter((node) => operatorOf(node) && operatorOf(node)?.family === undefined);
  if (own.length === 0) return error;
  const names = quoteAll(new Set(own.map(qualifiedOp)));
  const advice = `A worker cannot call what registerOperator was given for ${names}. Build without "worker".`;
  return new SardonyxError(error.code, `${error.message}\n${advice}`);
}

/** `graph` is a table's. The worker optimises it too. */
export async function buildInWorker(
  graph: Graph,
  backend: string,
  givenConfig: unknown,
  context: CompileContext,
  worker: true | "process",
): Promise<{ executable: Executable; outline: Outline }> {
  const { limits, feedback, signal, resources, deviceBuffers } = context;
  const stranded = [...Object.keys(resources), ...(deviceBuffers?.keys() ?? [])];
  if (stranded.length > 0) {
    fail("BackendError", `A worker takes no resources or device buffers, but got ${quoteAll(stranded)}.`);
  }
  const config = structuredClone(toJsonObject(givenConfig));
  const backends = await backendsFor(graph, backend, config);
  const { launcher, modules } = await hostFor({ graph, backends, needsProcess: worker === "process" });
  await loadWeights(graph, signal);
  const executable = new RemoteExecutable(graph, { backend, config, limits, feedback, modules }, launcher);
  try {
    return { executable, outline: await executable.build(signal) };
  } catch (error) {
    throw withOwnOperators(error, graph);
  }
}
