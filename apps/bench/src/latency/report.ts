import { geometricMean } from "simple-statistics";
import { formatRatio, formatSummary, type Report, table } from "../report.ts";
import { pairedRatio, summarize } from "../statistics.ts";
import type { CaseTimes, Settings } from "./measure.ts";

interface Pair {
  readonly backend: string;
  readonly engine: string;
  readonly label: string;
}

/** A backend that is built on an engine is compared with that one alone. */
const OWN_ENGINES = new Map([
  ["wasm", "onnxruntime-web"],
  ["cpu-native", "onnxruntime-node"],
  ["webgpu", "onnxruntime-node/webgpu"],
]);

function pairsOf({ backends, engines }: Settings): Pair[] {
  return backends.flatMap((backend) =>
    engines
      .filter((engine) => engine === (OWN_ENGINES.get(backend) ?? engine))
      .map((engine) => ({ backend, engine, label: `${backend} vs ${engine.replace("onnxruntime-", "")}` })),
  );
}

function speedUp({ samples }: CaseTimes, { backend, engine }: Pair): number | undefined {
  return samples[backend] && samples[engine] && pairedRatio(samples[engine], samples[backend]);
}

interface GroupMean {
  readonly mean: number;
  readonly least: number;
  /** How many of the group's cases both sides ran. */
  readonly cases: number;
}

function groupMean(members: readonly CaseTimes[], pair: Pair): GroupMean | undefined {
  const ratios = members.flatMap((times) => speedUp(times, pair) ?? []);
  if (ratios.length === 0) return undefined;
  return { mean: geometricMean(ratios), least: Math.min(...ratios), cases: ratios.length };
}

export function latencyReport(runtime: string, times: readonly CaseTimes[], settings: Settings): Report {
  const contenders = [...settings.backends, ...settings.engines];
  const pairs = pairsOf(settings);
  const labels = pairs.map(({ label }) => label);
  const cases = times.map((each) => ({
    ...each,
    milliseconds: Object.fromEntries(Object.entries(each.samples).map(([name, all]) => [name, summarize(all)])),
    speedUps: Object.fromEntries(pairs.map((pair) => [pair.label, speedUp(each, pair)])),
  }));
  const groups = [...new Set(times.map(({ group }) => group))].sort().map((name) => {
    const members = times.filter(({ group }) => group === name);
    return {
      name,
      cases: members.length,
      speedUps: Object.fromEntries(pairs.map((pair) => [pair.label, groupMean(members, pair)])),
    };
  });

  const caseRows = cases.map(({ name, milliseconds, speedUps }) => [
    name,
    ...contenders.map((each) => (milliseconds[each] ? formatSummary(milliseconds[each]) : "fails")),
    ...Object.values(speedUps).map(formatRatio),
  ]);
  const groupRows = groups.map(({ name, cases: all, speedUps }) => [
    name,
    ...Object.values(speedUps).map((found) =>
      found ? `${formatRatio(found.mean)} (least ${formatRatio(found.least)}, ${found.cases} of ${all})` : "",
    ),
  ]);
  const failures = times.flatMap(({ name, failures }) =>
    Object.entries(failures).map(
      ([each, reason]) => `- ${name} on ${each}: ${reason.replace(/\s+/g, " ").slice(0, 300)}`,
    ),
  );
  const sections = [
    `${runtime}, threads: ${settings.threads}. Median ms of ${settings.rounds} rounds ± spread, and speed-ups.`,
    table(["Model", ...contenders, ...labels], caseRows),
    pairs.length > 0 ? table(["Geometric mean", ...labels], groupRows) : "",
    failures.join("\n"),
    settings.check ? "" : "The outputs were not checked.",
  ];
  return { text: sections.filter(Boolean).join("\n\n"), results: { runtime, settings, cases, groups } };
}
