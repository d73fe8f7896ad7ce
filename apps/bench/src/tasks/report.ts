import { median } from "simple-statistics";
import { formatNumber, formatRatio, formatSummary, paragraphs, table } from "../report.ts";
import { pairedRatio, summarize } from "../statistics.ts";
import type { Verdict } from "./checks.ts";
import type { Figures } from "./figures.ts";

/** How one contender did at one task. */
export interface Outcome {
  readonly task: string;
  readonly contender: string;
  readonly unit: string;
  /** Empty when it failed. */
  readonly rounds: readonly Figures[];
  /** Its first wrong round's, or else its first's. There is none without an answer to compare with. */
  readonly verdict?: Verdict | undefined;
  readonly failure?: string | undefined;
}

type Column = [title: string, cell: (outcome: Outcome) => string];

export function medianOf(figure: keyof Figures, format: (value: number) => string = formatNumber): Column[1] {
  return ({ rounds }) => {
    const values = rounds.flatMap((round) => round[figure] ?? []);
    return values.length === 0 ? "" : format(median(values));
  };
}

const ratesOf = ({ rounds }: Outcome): number[] => rounds.map(({ rate }) => rate);

export function speedUp(ours: Outcome, theirs: Outcome | undefined): number | undefined {
  return theirs?.rounds.length ? pairedRatio(ratesOf(ours), ratesOf(theirs)) : undefined;
}

function rateCell(outcome: Outcome): string {
  const summary = summarize(ratesOf(outcome));
  return `${outcome.rounds.length > 1 ? formatSummary(summary) : formatNumber(summary.median)} ${outcome.unit}`;
}

export function answerCell({ verdict }: Outcome): string {
  if (verdict === undefined) return "unchecked";
  return verdict.isRight ? verdict.text : `WRONG: ${verdict.text}`;
}

export function tasksText(heading: string, outcomes: readonly Outcome[], engines: readonly string[]): string {
  const against = (engine: string): Column => [
    `vs ${engine.replace("onnxruntime-", "")}`,
    (ours) => {
      const theirs = outcomes.find(({ task, contender }) => task === ours.task && contender === engine);
      return engines.includes(ours.contender) ? "" : formatRatio(speedUp(ours, theirs));
    },
  ];
  const cacheColumns: Column[] = [
    ["Token at 50, ms", medianOf("tokenAt50Ms")],
    ["At 900, ms", medianOf("tokenAt900Ms")],
  ];
  const columns: Column[] = [
    ["First result, ms", medianOf("firstMs")],
    ["Each second", rateCell],
    ...engines.map(against),
    ["Longest pause, ms", medianOf("longestPauseMs")],
    ["WebAssembly compilations", medianOf("compilations", String)],
    ["After the first result", medianOf("laterCompilations", String)],
    ...(outcomes.some(({ rounds }) => rounds[0]?.tokenAt900Ms !== undefined) ? cacheColumns : []),
    ["Peak, MB", medianOf("peakBytes", (bytes) => formatNumber(bytes / 1e6))],
    ["Answer", answerCell],
  ];
  const rows = outcomes.map((outcome) => [
    outcome.task,
    outcome.contender,
    ...(outcome.failure === undefined ? columns.map(([, cell]) => cell(outcome)) : ["fails"]),
  ]);
  const failures = outcomes.flatMap(({ task, contender, failure }) =>
    failure === undefined ? [] : `- ${task} on ${contender}: ${failure.replace(/\s+/g, " ").slice(0, 300)}`,
  );
  return paragraphs(
    heading,
    table(["Task", "Contender", ...columns.map(([title]) => title)], rows),
    failures.join("\n"),
  );
}
