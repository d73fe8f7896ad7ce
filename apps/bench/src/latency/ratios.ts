import { geometricMean } from "simple-statistics";
import { type Contenders, rivalOf } from "../names.ts";
import { pairedRatio } from "../statistics.ts";
import type { CaseTimes } from "./measure.ts";

export interface Pair {
  readonly backend: string;
  readonly engine: string;
}

export interface GroupMean {
  readonly mean: number;
  readonly least: number;
  /** How many of the group's cases both sides ran. */
  readonly cases: number;
}

export interface Group {
  readonly name: string;
  readonly members: readonly CaseTimes[];
}

/** Each of these is built on its rival, and is compared with that engine alone. */
const WRAPPERS = ["wasm", "cpu-native", "webgpu"];

export function pairsOf({ backends, engines }: Contenders): Pair[] {
  return backends.flatMap((backend) =>
    engines
      .filter((engine) => !WRAPPERS.includes(backend) || engine === rivalOf(backend))
      .map((engine) => ({ backend, engine })),
  );
}

export function labelOf({ backend, engine }: Pair): string {
  return `${backend} vs ${engine.replace("onnxruntime-", "")}`;
}

export function speedUp({ samples }: CaseTimes, { backend, engine }: Pair): number | undefined {
  return samples[backend] && samples[engine] && pairedRatio(samples[engine], samples[backend]);
}

/** How many times as long `auto` takes as the best of the backends that it could have chosen. */
export function costOfAuto({ samples }: CaseTimes, { backends }: Contenders): number | undefined {
  const choices = backends.filter((name) => name !== "auto" && !name.includes("/") && samples[name]);
  if (samples.auto === undefined || choices.length === 0) return undefined;
  return Math.max(...choices.map((name) => pairedRatio(samples.auto, samples[name])));
}

export function groupsOf(times: readonly CaseTimes[]): Group[] {
  const names = [...new Set(times.map(({ group }) => group))].sort();
  return names.map((name) => ({ name, members: times.filter(({ group }) => group === name) }));
}

export function groupMean({ members }: Group, pair: Pair): GroupMean | undefined {
  const ratios = members.flatMap((times) => speedUp(times, pair) ?? []);
  if (ratios.length === 0) return undefined;
  return { mean: geometricMean(ratios), least: Math.min(...ratios), cases: ratios.length };
}
