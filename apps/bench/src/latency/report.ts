import { formatRatio, formatSummary, paragraphs, type Report, table } from "../report.ts";
import { summarize } from "../statistics.ts";
import { latencyBrief } from "./brief.ts";
import type { CaseTimes, Settings } from "./measure.ts";
import { costOfAuto, groupMean, groupsOf, labelOf, pairsOf, speedUp } from "./ratios.ts";

export function latencyReport(runtime: string, times: readonly CaseTimes[], settings: Settings): Report {
  const contenders = [...settings.backends, ...settings.engines];
  const pairs = pairsOf(settings);
  const labels = pairs.map(labelOf);
  const hasAuto = settings.backends.includes("auto");
  const cases = times.map((each) => ({
    ...each,
    milliseconds: Object.fromEntries(Object.entries(each.samples).map(([name, all]) => [name, summarize(all)])),
    speedUps: Object.fromEntries(pairs.map((pair) => [labelOf(pair), speedUp(each, pair)])),
    costOfAuto: costOfAuto(each, settings),
  }));
  const groups = groupsOf(times).map((group) => ({
    name: group.name,
    cases: group.members.length,
    speedUps: Object.fromEntries(pairs.map((pair) => [labelOf(pair), groupMean(group, pair)])),
  }));

  const caseRows = cases.map(({ name, milliseconds, speedUps, costOfAuto }) => [
    name,
    ...contenders.map((each) => (milliseconds[each] ? formatSummary(milliseconds[each]) : "fails")),
    ...Object.values(speedUps).map(formatRatio),
    ...(hasAuto ? [formatRatio(costOfAuto)] : []),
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
  const text = paragraphs(
    `${runtime}, threads: ${settings.threads}. Median ms of ${settings.rounds} rounds ± spread, and speed-ups.`,
    table(["Model", ...contenders, ...labels, ...(hasAuto ? ["auto's time ÷ the best"] : [])], caseRows),
    pairs.length > 0 ? table(["Geometric mean", ...labels], groupRows) : "",
    failures.join("\n"),
    settings.unchecked.length > 0 ? `The outputs were not checked on ${settings.unchecked.join(", ")}.` : "",
  );
  return { text, brief: latencyBrief(times, settings), results: { runtime, settings, cases, groups } };
}
