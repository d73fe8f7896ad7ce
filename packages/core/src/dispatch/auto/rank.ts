import type { CompileContext } from "../../backends/backend.ts";
import { compilesForEachShape } from "../../backends/open.ts";
import type { ConfiguredBackend } from "../../backends/registry.ts";
import { refusalsOf } from "../../backends/support.ts";
import { quote, SardonyxError } from "../../errors/index.ts";
import { describeNode, type Graph } from "../../graph/index.ts";
import { isFixed, sameDims } from "../../tensor/index.ts";
import { type Candidate, configuredOrReason, memoized, type Preferences, withDevices } from "../composite/assign.ts";
import { costsOf, quickestFirst, type Workload } from "./work.ts";

export interface AutoConfig {
  readonly measure: boolean;
  readonly threads: number | undefined;
  /** The backends to choose among, in place of the built-in ones. */
  readonly backends: readonly string[] | undefined;
}

const FAST_BACKENDS = ["webgpu", "jit-native", "cpu-native", "jit", "wasm"];
/** Worth their long start only where none of the fast ones is present. */
const SLOW_BACKENDS = ["tfjs", "gpujs"];

async function resolveWithThreads(name: string, threads: number | undefined): Promise<ConfiguredBackend | string> {
  try {
    return await configuredOrReason(name, threads === undefined ? {} : { threads });
  } catch (error) {
    if (threads === undefined || !(error instanceof SardonyxError)) throw error;
    // This backend has no threads to set.
    return configuredOrReason(name, {});
  }
}

/** `whyShapesChange` rules out a backend that compiles for each shape. */
export function candidateNamed(name: string, { threads }: AutoConfig, whyShapesChange?: string): Candidate {
  const resolve = async (): Promise<ConfiguredBackend | string> => {
    const configured = await resolveWithThreads(name, threads);
    if (typeof configured === "string") return configured;
    if (compilesForEachShape(configured) && whyShapesChange !== undefined)
      return `it compiles for each shape, and ${whyShapesChange}`;
    const hasHardware = (await configured.backend.hasHardwareDevice?.().catch(() => false)) ?? true;
    return hasHardware ? configured : "its adapter is a software one";
  };
  return { name, resolve: memoized(resolve) };
}

/** Names a state whose dims may differ from one run to the next, such as a key-value cache. */
export function describeGrowingState(graph: Graph, { feedback }: CompileContext): string | undefined {
  const growing = graph.inputs.find(({ name, dims }) => {
    const source = feedback?.get(name);
    if (source === undefined || isFixed(dims)) return false;
    return dims === null || dims.includes(null) || !sameDims(dims, graph.valuesByName.get(source)?.dims ?? null);
  });
  return growing && `the state ${quote(growing.name)} can grow`;
}

/** Gives the backends for a workload, the quickest first. */
export async function orderingFor({ backends, threads }: AutoConfig): Promise<(workload: Workload) => string[]> {
  const names = (backends ?? FAST_BACKENDS).filter((name) => name !== "reference");
  const costs = await costsOf(names, threads);
  return (workload) => {
    const isWorthStarting = (name: string): boolean => workload.work >= (costs.get(name)?.leastWork ?? 0);
    return quickestFirst(costs, workload).filter((name) => backends !== undefined || isWorthStarting(name));
  };
}

export function preferencesOf(graph: Graph, candidates: readonly Candidate[], note: string | undefined): Preferences {
  const last = { name: "reference", resolve: memoized(() => configuredOrReason("reference", {})) };
  return {
    who: 'The backend "auto"',
    candidates: withDevices([...candidates, last], graph),
    note,
    avoidsRecompiling: true,
    recoversRuns: true,
  };
}

/**
 * Among backends in their order of speed, one that takes every node goes ahead of those that take only some,
 * since each crossing between two backends costs about as much as a call.
 */
export async function rankBackends(
  graph: Graph,
  config: AutoConfig,
  order: readonly string[],
  whyShapesChange: string | undefined,
): Promise<Preferences> {
  const named = (name: string): Candidate => candidateNamed(name, config, whyShapesChange);
  const candidates = order.map(named);
  const notes = ["by the estimated time of a run"];
  let isAnyPresent = false;
  for (const candidate of candidates) {
    const configured = await candidate.resolve();
    if (typeof configured === "string") {
      notes.push(`${candidate.name}: ${configured}`);
      continue;
    }
    isAnyPresent = true;
    const [refusal] = graph.nodes.flatMap((node) => refusalsOf(node, configured));
    if (refusal === undefined) return preferencesOf(graph, [...new Set([candidate, ...candidates])], notes.join("; "));
    notes.push(`${candidate.name} refuses the ${describeNode(refusal.node)}: ${refusal.reason}`);
  }
  const spares = isAnyPresent || config.backends !== undefined ? [] : SLOW_BACKENDS.map(named);
  return preferencesOf(graph, [...candidates, ...spares], notes[0]);
}

export const builtInNames: readonly string[] = [...FAST_BACKENDS, ...SLOW_BACKENDS];
