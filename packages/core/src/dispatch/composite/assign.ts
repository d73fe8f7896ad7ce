import { compilesForEachShape } from "../../backends/open.ts";
import { type ConfiguredBackend, checkBackendName, configureBackend } from "../../backends/registry.ts";
import { failUnsupported, type Refusal, refusalsOf } from "../../backends/support.ts";
import { messageOf, SardonyxError } from "../../errors/index.ts";
import type { Graph, GraphValue, Node } from "../../graph/index.ts";
import { traitsOf } from "../../ops/index.ts";
import { isFixed } from "../../tensor/index.ts";

/** A backend that may be given nodes. */
export interface Candidate {
  readonly name: string;
  /** The backend, or the reason that it is out. It is loaded only when some node is still without a place. */
  resolve(): Promise<ConfiguredBackend | string>;
  /** True for a backend that gets only the nodes whose device it is. */
  readonly isOnlyDevice?: boolean;
}

export interface Preferences {
  /** Starts a message, as in `The backend "composite"`. */
  readonly who: string;
  /** The most preferred comes first. */
  readonly candidates: readonly Candidate[];
  /** Why the candidates are in this order. */
  readonly note?: string | undefined;
  /** Keeps nodes whose dims depend on data off the backends that would compile anew for each. */
  readonly avoidsRecompiling?: boolean;
  /** Hands a piece to the other candidates when its backend fails in a run, as it does when one fails in the build. */
  readonly recoversRuns?: boolean;
}

export interface Assignment {
  readonly configured: ConfiguredBackend;
  readonly reason: string | undefined;
}

export function memoized<Result>(make: () => Result): () => Result {
  let made: { readonly result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

/** A backend that cannot run here is a reason to go on to the next. A bad config is the caller's mistake. */
export async function configuredOrReason(name: string, config: unknown): Promise<ConfiguredBackend | string> {
  try {
    return await configureBackend(name, config);
  } catch (error) {
    if (error instanceof SardonyxError && error.code === "InvalidBackendConfig") throw error;
    return messageOf(error);
  }
}

export function ruledOut(candidates: readonly Candidate[], name: string, reason: string): Candidate[] {
  return candidates.map((candidate) =>
    candidate.name === name ? { ...candidate, resolve: async () => reason } : candidate,
  );
}

/** Adds the backends that nodes name as their devices. */
export function withDevices(candidates: readonly Candidate[], graph: Graph): Candidate[] {
  const devices = new Set(graph.nodes.flatMap(({ device }) => device ?? []));
  // Either of these would hand the node back here.
  for (const name of ["auto", "composite", ...candidates.map((candidate) => candidate.name)]) devices.delete(name);
  const added = Array.from(devices, (device) => {
    return {
      name: checkBackendName(device),
      resolve: memoized(() => configuredOrReason(device, {})),
      isOnlyDevice: true,
    };
  });
  return [...candidates, ...added];
}

/** The nodes that read a value whose dims follow from data, such as the boxes that a detector keeps. */
function nodesOfChangingShape(graph: Graph): Set<Node> {
  const changing = new Set<GraphValue>();
  const readers = new Set<Node>();
  for (const node of graph.nodes) {
    if (changing.size > 0 && node.reads().some((value) => changing.has(value))) readers.add(node);
    if (!readers.has(node) && !traitsOf(node).isSizedByData) continue;
    for (const output of node.outputs) if (!isFixed(output.dims)) changing.add(output);
  }
  return readers;
}

/** Gives each node to its device, or else to the first candidate that takes it. */
export async function assignNodes(graph: Graph, preferences: Preferences): Promise<Map<Node, Assignment>> {
  const { who, candidates, note, avoidsRecompiling } = preferences;
  const changing = avoidsRecompiling ? nodesOfChangingShape(graph) : new Set<Node>();
  const assignments = new Map<Node, Assignment>();
  // By the backend's name, as a backend may be a candidate twice.
  const objections = new Map<Node, Map<string, string>>();

  const objectionTo = (node: Node, configured: ConfiguredBackend | string): string | undefined => {
    if (typeof configured === "string") return configured;
    if (compilesForEachShape(configured) && changing.has(node) && node.device !== configured.backend.name) {
      return "the node's dims depend on data, and would be compiled anew for each";
    }
    return refusalsOf(node, configured)[0]?.reason;
  };
  const offer = async (
    candidate: Candidate,
    isFor: (node: Node) => boolean,
    why: string | undefined,
  ): Promise<void> => {
    const nodes = graph.nodes.filter((node) => !assignments.has(node) && isFor(node));
    if (nodes.length === 0) return;
    const configured = await candidate.resolve();
    for (const node of nodes) {
      const earlier = objections.get(node) ?? new Map<string, string>();
      earlier.delete(candidate.name);
      const objection = objectionTo(node, configured);
      if (objection !== undefined) objections.set(node, earlier.set(candidate.name, `${candidate.name}: ${objection}`));
      else
        assignments.set(node, {
          configured: configured as ConfiguredBackend,
          reason: [why ?? [], ...earlier.values()].flat().join("; ") || undefined,
        });
    }
  };

  for (const candidate of candidates)
    await offer(candidate, ({ device }) => device === candidate.name, "it is the node's device");
  for (const candidate of candidates)
    if (!candidate.isOnlyDevice) await offer(candidate, ({ device }) => device !== candidate.name, note);
  const refusals = graph.nodes.flatMap((node): Refusal[] =>
    assignments.has(node) ? [] : [{ node, reason: [...(objections.get(node)?.values() ?? [])].join("; ") }],
  );
  return refusals.length === 0 ? assignments : failUnsupported(who, refusals);
}
