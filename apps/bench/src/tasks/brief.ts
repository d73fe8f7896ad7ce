// The manual's two tables, with a row for each task.
import { type Contenders, challengersOf } from "../names.ts";
import { formatNumber, formatRatio, grid, paragraphs, table } from "../report.ts";
import { answerCell, medianOf, type Outcome, speedUp } from "./report.ts";

type Column = [title: string, cell: (task: string) => string];

const megabytes = medianOf("peakBytes", (bytes) => ` (${formatNumber(bytes / 1e6)} MB)`);

/** A wrong answer if there is one, and otherwise the one that is furthest off. */
function worstOf(outcomes: readonly Outcome[]): Outcome | undefined {
  const badness = ({ verdict }: Outcome): number =>
    verdict?.isRight === false ? Number.MAX_VALUE : (verdict?.distance ?? 0);
  return [...outcomes].sort((a, b) => badness(b) - badness(a))[0];
}

export function tasksBrief(outcomes: readonly Outcome[], settings: Contenders): string {
  const { backends, engines } = settings;
  const find = (task: string, contender: string): Outcome | undefined =>
    outcomes.find((each) => each.task === task && each.contender === contender);
  function cellOf(task: string, contender: string, cell: (outcome: Outcome) => string): string {
    const outcome = find(task, contender);
    return outcome?.rounds.length ? cell(outcome) : "fails";
  }
  const rates = engines.flatMap((engine): Column[] => [
    [`${engine}, a second`, (task) => cellOf(task, engine, (each) => `${medianOf("rate")(each)} ${each.unit}`)],
    ...challengersOf(engine, settings).map(
      (backend): Column => [
        backend,
        (task) => cellOf(task, backend, (ours) => formatRatio(speedUp(ours, find(task, engine)))),
      ],
    ),
  ]);
  const compilations: Column = ["jit's compilations", (task) => cellOf(task, "jit", medianOf("compilations", String))];
  const answers: Column = [
    "Our worst answer",
    (task) => {
      const worst = worstOf(backends.flatMap((name) => find(task, name) ?? []).filter(({ rounds }) => rounds.length));
      return worst === undefined ? "" : answerCell(worst);
    },
  ];
  const columns = [...rates, ...(backends.includes("jit") ? [compilations] : []), answers];
  const names = [...new Set(outcomes.map(({ task }) => task))];
  return paragraphs(
    table(
      ["Task", ...columns.map(([title]) => title)],
      names.map((task) => [task, ...columns.map(([, cell]) => cell(task))]),
    ),
    grid("First result", names, [...backends, ...engines], (task, contender) =>
      cellOf(task, contender, (each) => `${medianOf("firstMs")(each)} ms${megabytes(each)}`),
    ),
  );
}
