// The manual's two tables. The README's chart is drawn from the first.
import { challengersOf } from "../names.ts";
import { formatNumber, formatRatio, paragraphs, table } from "../report.ts";
import { summarize } from "../statistics.ts";
import { type CaseTimes, type Settings, WRONG } from "./measure.ts";
import { costOfAuto, type Group, groupMean, groupsOf, labelOf, type Pair, pairsOf, speedUp } from "./ratios.ts";

type Column = [title: string, cell: (times: CaseTimes) => string];

const timeOf = ({ samples }: CaseTimes, name: string): string => formatNumber(summarize(samples[name]).median);

function meanCell(group: Group, pair: Pair): string {
  const found = groupMean(group, pair);
  if (found === undefined) return "";
  return (
    formatRatio(found.mean) + (found.cases < group.members.length ? ` (${found.cases} of ${group.members.length})` : "")
  );
}

function column(title: string, contender: string, cell: Column[1]): Column {
  return [
    title,
    (times) => {
      const failure = times.failures[contender];
      if (failure === undefined) return cell(times);
      return failure.startsWith(WRONG) ? "wrong" : "fails";
    },
  ];
}

function columnsOf(settings: Settings): Column[] {
  const columns = settings.engines.flatMap((engine) => [
    column(`${engine}, ms`, engine, (times) => timeOf(times, engine)),
    ...challengersOf(engine, settings).map((backend) =>
      column(
        backend,
        backend,
        (times) => formatRatio(speedUp(times, { backend, engine })) || `${timeOf(times, backend)} ms`,
      ),
    ),
  ]);
  const auto = column("auto's time ÷ the best", "auto", (times) => costOfAuto(times, settings)?.toFixed(2) ?? "");
  return settings.backends.includes("auto") ? [...columns, auto] : columns;
}

export function latencyBrief(times: readonly CaseTimes[], settings: Settings): string {
  const groups = groupsOf(times);
  const columns = columnsOf(settings);
  const nameOf = ({ name }: CaseTimes): string => (settings.unchecked.includes(name) ? `${name} (unchecked)` : name);
  return paragraphs(
    table(
      ["Geometric mean", ...groups.map(({ name }) => name)],
      pairsOf(settings).map((pair) => [labelOf(pair), ...groups.map((group) => meanCell(group, pair))]),
    ),
    table(
      ["Model", ...columns.map(([title]) => title)],
      groups.flatMap(({ name, members }) => [
        [`**${name}**`],
        ...members.map((each) => [nameOf(each), ...columns.map(([, cell]) => cell(each))]),
      ]),
    ),
  );
}
