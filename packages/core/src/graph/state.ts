import { fail, quote } from "../errors/index.ts";
import type { Graph } from "./graph.ts";
import type { GraphValue } from "./value.ts";

/** A variable as a graph holds it: an input that takes an output after each run. Each field is a value's name. */
export interface SavedState {
  readonly input: string;
  readonly output: string;
  /** The weight among the graph's `initializers` that holds the starting value. Without one, the state starts as zeros. */
  readonly initial?: string | undefined;
}

/** The key in a graph's metadata whose text is a JSON list of SavedState. */
export const STATE_KEY = "sardonyx.state.v1";

function isSavedState(entry: Partial<Record<keyof SavedState, unknown>> | null): entry is SavedState {
  return (
    typeof entry?.input === "string" && typeof entry.output === "string" && typeof (entry.initial ?? "") === "string"
  );
}

export function savedStatesOf(graph: Graph): SavedState[] {
  const text = graph.metadata.get(STATE_KEY) ?? "[]";
  let cause: unknown;
  try {
    const entries: unknown = JSON.parse(text);
    if (Array.isArray(entries) && entries.every(isSavedState)) return entries;
  } catch (error) {
    cause = error;
  }
  const expected = "a JSON list of { input, output, initial }";
  return fail(
    "InvalidGraph",
    `The graph's metadata ${quote(STATE_KEY)} is ${quote(text)}, expected ${expected}.`,
    cause,
  );
}

/** A copy of `metadata` that records exactly these states. */
export function withSavedStates(
  metadata: ReadonlyMap<string, string>,
  states: readonly SavedState[],
): Map<string, string> {
  const copy = new Map(metadata);
  if (states.length === 0) copy.delete(STATE_KEY);
  else copy.set(STATE_KEY, JSON.stringify(states));
  return copy;
}

/** The weights that the graph's states start from. No node reads them, so pruning alone would lose them. */
export function startingWeights(graph: Graph, states: readonly SavedState[] = savedStatesOf(graph)): GraphValue[] {
  return states.flatMap(({ initial }) => (initial === undefined ? [] : graph.value(initial)));
}

/** `result`, which was made from `source`, with the starting weights that pruning took from it. */
export function withStartsOf(source: Graph, result: Graph): Graph {
  const kept = new Set(result.initializers);
  const lost = startingWeights(source).filter((weight) => !kept.has(weight));
  return lost.length === 0 ? result : result.with({ initializers: [...kept, ...lost] });
}
