import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type CaseSource, newestNodeSuite, readCaseFiles, suiteFolder } from "./cases.ts";
import { compareValues } from "./compare.ts";
import { type CaseFiles, parseCase } from "./test-case.ts";

function haveSameFiles(older: CaseFiles, newer: CaseFiles, stem: string): boolean {
  const paths = [...older.keys(), ...newer.keys()].filter((path) => basename(path).startsWith(stem));
  return paths.every((path) => {
    const [a, b] = [older.get(path), newer.get(path)];
    return a !== undefined && b !== undefined && Buffer.compare(a, b) === 0;
  });
}

/**
 * Whether the newer release corrected a case: it gives the same inputs other outputs, beyond the tolerance, or the same
 * model needs other inputs to give the same outputs.
 */
async function contradict(name: string, older: CaseFiles, newer: CaseFiles): Promise<boolean> {
  const [model, inputs, outputs] = ["model", "input_", "output_"].map((stem) => haveSameFiles(older, newer, stem));
  if (!inputs || outputs) return model && outputs && !inputs;
  const [before, after] = await Promise.all([parseCase(name, older), parseCase(name, newer)]);
  return before.dataSets.some(({ outputs }, i) =>
    Object.entries(outputs).some(
      ([output, value]) => compareValues(after.dataSets[i]?.outputs[output], value, before.tolerance) !== undefined,
    ),
  );
}

/** The older node cases, but for those that the newest case of the same name contradicts. */
export async function withoutOverruled(
  cases: readonly CaseSource[],
  newest: string | undefined = suiteFolder(newestNodeSuite),
): Promise<CaseSource[]> {
  const standing: CaseSource[] = [];
  for (const source of cases) {
    const twin = newest && join(newest, basename(source.name));
    const isOverruled =
      twin !== undefined &&
      "folder" in source &&
      existsSync(twin) &&
      (await contradict(source.name, readCaseFiles(source.folder), readCaseFiles(twin)));
    if (!isOverruled) standing.push(source);
  }
  const count = cases.length - standing.length;
  if (count > 0) console.log(`Left out ${count} of the suite node, which ${newestNodeSuite} contradicts.`);
  return standing;
}
