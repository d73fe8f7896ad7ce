// Which backends a worker must have.

import type { Backend, JsonObject } from "../backends/backend.ts";
import { findBackend, isCoreBackend, knownNames, parseConfigOf } from "../backends/registry.ts";
import type { Graph } from "../graph/index.ts";
import type { Launcher } from "./connection.ts";

/** Core's own backends are left out, as every worker has them. */
export interface WorkerBackends {
  /** Those that the caller or the graph named. */
  readonly required: readonly Backend[];
  /** Those that `auto` may choose among. */
  readonly optional: readonly Backend[];
}

export interface HostRequest {
  readonly graph: Graph;
  readonly backends: WorkerBackends;
  readonly needsProcess: boolean;
}

/** How to start a worker that has the backends. Each platform's `hostFor` gives one. */
export interface Host {
  readonly launcher: Launcher;
  readonly modules: ReadonlyMap<string, string>;
}

/** `auto` and `composite` pass over a backend that is not registered, and the worker says so in the placement. */
async function registered(names: Iterable<string>): Promise<Backend[]> {
  const packaged = [...new Set(names)].filter((name) => !isCoreBackend(name));
  const found = await Promise.all(packaged.map((name) => findBackend(name).catch(() => [])));
  return found.flat();
}

export async function backendsFor(graph: Graph, name: string, config: JsonObject): Promise<WorkerBackends> {
  const backend = await findBackend(name);
  parseConfigOf(backend, config);
  if (!isCoreBackend(name)) return { required: [backend], optional: [] };
  if (name === "reference") return { required: [], optional: [] };
  const devices = graph.nodes.flatMap(({ device }) => device ?? []);
  const listed = name === "composite" ? (config.backends as readonly JsonObject[]).map(({ type }) => `${type}`) : [];
  const choices = name === "auto" ? ((config.backends as readonly string[] | undefined) ?? knownNames()) : [];
  return {
    required: await registered([...listed, ...devices]),
    optional: await registered(listed.includes("auto") ? knownNames() : choices),
  };
}
