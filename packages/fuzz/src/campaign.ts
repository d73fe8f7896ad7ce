import { basename } from "node:path";
import { type CaseResult, runIsolated } from "@sardonyx/conformance/node";
import { range } from "@sardonyx/core/kit";
import type { Caps } from "./watchdog.ts";

export interface Mutant {
  readonly name: string;
  readonly kind: string;
  readonly seed: number;
}

export interface Settings extends Caps {
  /** It is tried beside reference. */
  readonly backend: string;
  /** Whether it is also a fault for the backend to differ from reference. Rounding alone can do that to extreme values. */
  readonly compare: boolean;
}

export const defaultSettings: Settings = { backend: "jit", seconds: 10, megabytes: 2048, compare: false };

/** Only for a trial that waits without working. The watchdog ends all others. */
const IDLE_SECONDS = 600;

/** Each number stands for one mutant, and the numbers go through the kinds in turn. */
export function mutantsOf(kinds: readonly string[], first: number, count: number): Mutant[] {
  return range(count, first).map((seed) => {
    const kind = kinds[seed % kinds.length];
    return { name: `${seed} ${basename(kind)}`, kind, seed };
  });
}

/** Tries each mutant in a child process, which is replaced when it dies. A fault has the status "crashed". */
export function tryMutants(
  mutants: readonly Mutant[],
  settings: Settings = defaultSettings,
  onResult?: (result: CaseResult) => void,
): Promise<CaseResult[]> {
  const script = new URL("./child.ts", import.meta.url);
  return runIsolated(mutants, {
    script,
    backend: settings.backend,
    config: { ...settings },
    timeoutSeconds: IDLE_SECONDS,
    onResult,
  });
}
