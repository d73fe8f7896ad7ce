import { quote, SardonyxError } from "../../errors/index.ts";
import { describeNode, type Graph } from "../../graph/index.ts";
import { isFixed, sameDims } from "../../tensor/index.ts";
import type { CompileContext } from "../backend.ts";
import { refusalsOf } from "../compile/support.ts";
import { type Candidate, memoized, type Preferences, targetOrReason, withDevices } from "../composite/assign.ts";
import type { Target } from "../registry.ts";
import type { GraphSize } from "./work.ts";

export interface AutoConfig {
  readonly measure: boolean;
  readonly threads: number | undefined;
  /** The backends to choose among, in place of the built-in ones. */
  readonly backends: readonly string[] | undefined;
}

const FAST_BACKENDS: Readonly<Record<GraphSize, readonly string[]>> = {
  small: ["jit", "cpu-native", "wasm"],
  large: ["cpu-native", "jit", "wasm"],
  "very large": ["webgpu", "cpu-native", "jit", "wasm"],
};
/** Worth their long start only where none of the fast ones is present. */
const SLOW_BACKENDS = ["tfjs", "gpujs"];

async function resolveWithThreads(name: string, threads: number | undefined): Promise<Target | string> {
  try {
    return await targetOrReason(name, threads === undefined ? {} : { threads });
  } catch (error) {
    if (threads === undefined || !(error instanceof SardonyxError)) throw error;
    // This backend has no threads to set.
    return targetOrReason(name, {});
  }
}

/** `whyShapesChange` rules out a backend that compiles for each shape. */
export function candidateNamed(name: string, { threads }: AutoConfig, whyShapesChange?: string): Candidate {
  const resolve = async (): Promise<Target | string> => {
    const target = await resolveWithThreads(name, threads);
    if (typeof target === "string") return target;
    if (target.backend.needsFixedShapes && whyShapesChange !== undefined)
      return `it compiles for each shape, and ${whyShapesChange}`;
    const hasHardware = (await target.backend.hasHardwareDevice?.().catch(() => false)) ?? true;
    return hasHardware ? target : "its adapter is a software one";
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

function backendNames(config: AutoConfig, size: GraphSize): string[] {
  const order = FAST_BACKENDS[size];
  const rank = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return [...new Set(config.backends ?? order)]
    .filter((name) => name !== "reference")
    .sort((a, b) => rank(a) - rank(b));
}

export function preferencesOf(graph: Graph, candidates: readonly Candidate[], note: string | undefined): Preferences {
  const last = { name: "reference", resolve: memoized(() => targetOrReason("reference", {})) };
  return {
    who: 'The backend "auto"',
    candidates: withDevices([...candidates, last], graph),
    note,
    avoidsRecompiling: true,
    recoversRuns: true,
  };
}

/**
 * Lets those that pad changing shapes back in, for what the others refuse or fail on. They go last, since a graph may turn
 * out not to allow padding.
 */
function withPaddingLast(candidates: readonly Candidate[], config: AutoConfig): Candidate[] {
  const padding = candidates.map(({ name, resolve: restricted }): Candidate => {
    const resolve = async (): Promise<Target | string> => {
      const target = await candidateNamed(name, config).resolve();
      return typeof target !== "string" && target.backend.acceptsPadding?.(target.config) ? target : restricted();
    };
    return { name, resolve: memoized(resolve) };
  });
  return [...candidates, ...padding];
}

/**
 * Orders the backends by the size of the graph. One that takes every node goes ahead of those that take only some,
 * since each crossing between two backends costs about as much as a call.
 */
export async function rankBackends(
  graph: Graph,
  config: AutoConfig,
  size: GraphSize,
  whyShapesChange: string | undefined,
): Promise<Preferences> {
  const named = (name: string): Candidate => candidateNamed(name, config, whyShapesChange);
  const candidates = backendNames(config, size).map(named);
  const ranked = whyShapesChange === undefined ? candidates : withPaddingLast(candidates, config);
  const notes = [`the graph is ${size}`];
  let isAnyPresent = false;
  for (const candidate of candidates) {
    const target = await candidate.resolve();
    if (typeof target === "string") {
      notes.push(`${candidate.name}: ${target}`);
      continue;
    }
    isAnyPresent = true;
    const [refusal] = graph.nodes.flatMap((node) => refusalsOf(node, target));
    if (refusal === undefined) return preferencesOf(graph, [...new Set([candidate, ...ranked])], notes.join("; "));
    notes.push(`${candidate.name} refuses the ${describeNode(refusal.node)}: ${refusal.reason}`);
  }
  const spares = isAnyPresent || config.backends !== undefined ? [] : SLOW_BACKENDS.map(named);
  return preferencesOf(graph, [...ranked, ...spares], notes[0]);
}

export async function leaderOf({ candidates }: Preferences): Promise<string> {
  for (const candidate of candidates) if (typeof (await candidate.resolve()) !== "string") return candidate.name;
  return "reference";
}

export const builtInNames: readonly string[] = [...FAST_BACKENDS["very large"], ...SLOW_BACKENDS];
