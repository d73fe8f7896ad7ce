import { type JsonObject, makeModel, makeVariableProfileTable, SardonyxError, type Value } from "@sardonyx/core";
import { messageOf, quote } from "@sardonyx/core/kit";
import { compareValues } from "./compare.ts";
import type { DataSet, TestCase } from "./test-case.ts";

export const statuses = ["passed", "refused", "wrong", "crashed"] as const;
export type Status = (typeof statuses)[number];

export interface CaseResult {
  readonly name: string;
  readonly status: Status;
  /** Why the case did not pass. */
  readonly detail?: string;
}

/** A registered backend, and its config. */
export interface Subject {
  readonly backend: string;
  readonly config?: JsonObject | undefined;
}

/** The outputs for each data set's inputs. Inputs are fed to each run and never pinned, so folding cannot do the work. */
export async function inferCase(
  { data, dataSets }: Pick<TestCase, "data" | "dataSets">,
  { backend, config }: Subject,
): Promise<DataSet["outputs"][]> {
  const outputs = data.outputs.map(({ name }) => name);
  const model = await makeModel(makeVariableProfileTable([], outputs, data), data, backend, config);
  try {
    const results: DataSet["outputs"][] = [];
    for (const { inputs } of dataSets) {
      const feeds = Object.fromEntries(model.inputs.map(({ name }) => [name, inputs[name]]));
      results.push(await model.infer<Record<string, Value>>(feeds));
    }
    return results;
  } finally {
    await model.dispose();
  }
}

const ACCIDENTS = new Set(["TypeError", "ReferenceError", "RangeError", "SyntaxError", "RuntimeError", "CompileError"]);

/** A refusal is a SardonyxError thrown on purpose. One that only wraps a slip, such as a TypeError, is a crash. */
export function resultOfError(name: string, error: unknown): CaseResult {
  let root = error;
  while (root instanceof SardonyxError && root.cause !== undefined) root = root.cause;
  if (error instanceof SardonyxError && !(root instanceof Error && ACCIDENTS.has(root.name))) {
    return { name, status: "refused", detail: `${error.code}: ${error.message}` };
  }
  const place = root instanceof Error ? (/\n\s+at .*/.exec(root.stack ?? "")?.[0] ?? "") : "";
  return { name, status: "crashed", detail: messageOf(error) + place };
}

/** Runs one case in this process. It never throws. */
export async function runCase(testCase: TestCase, target: Subject): Promise<CaseResult> {
  const { name, dataSets, tolerance } = testCase;
  try {
    const results = await inferCase(testCase, target);
    for (const [i, { outputs }] of dataSets.entries()) {
      for (const [output, expected] of Object.entries(outputs)) {
        const difference = compareValues(results[i][output], expected, tolerance);
        if (difference !== undefined) return { name, status: "wrong", detail: `${quote(output)} ${difference}.` };
      }
    }
    return { name, status: "passed" };
  } catch (error) {
    return resultOfError(name, error);
  }
}
