import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeModelDataFromONNX } from "@sardonyx/core";
import { qualifiedOp } from "@sardonyx/core/kit";
import { allOperators, type Operator } from "@sardonyx/core/tooling";
import { type CaseSource, newestNodeSuite } from "./cases.ts";
import type { Expected } from "./expected.ts";

type Row = readonly string[];

function table(head: Row, rows: readonly Row[]): string {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** `4`, or `4, 1 wrong`. A dash stands for a suite that has not been recorded. */
function passes({ suites, shortfalls }: Expected, suite: string, cases: readonly CaseSource[]): string {
  if (!suites.has(suite) || cases.length === 0) return "–";
  const failures = cases.flatMap(({ name }) => shortfalls.get(name) ?? []);
  const counts = (["wrong", "crashed"] as const).flatMap((status) => {
    const { length } = failures.filter((each) => each === status);
    return length === 0 ? [] : `${length} ${status}`;
  });
  return [cases.length - failures.length, ...counts].join(", ");
}

/** The cases whose graphs have one operator besides Constant, by that operator. */
async function casesByOperator(cases: readonly CaseSource[]): Promise<Map<string, CaseSource[]>> {
  const grouped = new Map<string, CaseSource[]>();
  for (const source of cases.filter((each) => "folder" in each)) {
    const { graph } = await makeModelDataFromONNX(readFileSync(join(source.folder, "model.onnx")));
    const ops = new Set(graph.nodes.map(qualifiedOp));
    if (ops.size > 1) ops.delete("Constant");
    const [op] = ops;
    if (ops.size === 1) grouped.set(op, [...(grouped.get(op) ?? []), source]);
  }
  return grouped;
}

/** The text of docs/operators.md. */
export async function operatorTable(
  suites: ReadonlyMap<string, readonly CaseSource[]>,
  backends: ReadonlyMap<string, Expected>,
): Promise<string> {
  const all = [...backends];
  const withOperators = all.filter(([, expected]) => expected.suites.has(newestNodeSuite));
  const heads = (columns: typeof all): Row => [
    "Cases",
    ...columns.map(([name]) => `\`${name}\``.replace(".browser`", "` in Chromium")),
  ];
  const counts = (columns: typeof all, suite: string, cases: readonly CaseSource[]): Row => [
    String(cases.length),
    ...columns.map(([, expected]) => passes(expected, suite, cases)),
  ];
  const grouped = await casesByOperator(suites.get(newestNodeSuite) ?? []);
  const rowOf = ({ name, domain, versions }: Operator): Row => [
    name,
    versions.join(", "),
    ...counts(withOperators, newestNodeSuite, grouped.get(qualifiedOp({ op: name, domain })) ?? []),
  ];
  const operators = allOperators().sort((a, b) => (a.name < b.name ? -1 : 1));
  const sections = [...new Set(operators.map(({ domain }) => domain))]
    .sort()
    .flatMap((domain) => [
      `## ${domain || "ai.onnx"}`,
      table(
        ["Operator", "Opsets that changed it", ...heads(withOperators)],
        operators.filter((each) => each.domain === domain).map(rowOf),
      ),
    ]);
  const parts = [
    "# Operators",
    "`npm run conformance -- --docs` writes this page from the recorded results. [Conformance](conformance.md) describes\n" +
      "the suites and what is left. Each cell counts the cases that a backend passes. It refuses the rest, unless the cell\n" +
      "says otherwise. A dash means that there is no case or no record.",
    "## Suites",
    table(
      ["Suite", ...heads(all)],
      Array.from(suites, ([suite, cases]) => [`\`${suite}\``, ...counts(all, suite, cases)]),
    ),
    `The tables below list every operator that core has a shape rule for, with the \`${newestNodeSuite}\` cases that use it alone.`,
    ...sections,
  ];
  return `${parts.join("\n\n")}\n`;
}
