// What a child process does with cases, in a form that a page can do too.
import { type Backend, makeModelData, registerBackend } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { generateCase, withListing } from "./generate/index.ts";
import { type CaseResult, inferCase, resultOfError, runCase, type Subject } from "./run-case.ts";
import { parseCase } from "./test-case.ts";

/** A case in a form that can be sent to a page. */
export type SentCase =
  | { readonly name: string; readonly files: readonly (readonly [string, Uint8Array])[] }
  | { readonly name: string; readonly kind: string; readonly seed: number };

const SETUP_FAULTS = /^Invalid(BackendName|BackendConfig)/;

/** Registers the backend that a module exports as its default, if it does. */
export function adopt(module: { readonly default?: Partial<Backend> }): void {
  if (module.default?.apiVersion !== undefined) registerBackend(module.default as Backend);
}

/** A mistyped name or config would otherwise show as a refusal of every case. */
export async function checkTarget(target: Subject): Promise<void> {
  const x = inputValue("x", tensorType("float32", [1]));
  const graph = new Graph({ inputs: [x], outputs: [new Draft({ opset: 21 }).op("Relu", [x])] });
  await inferCase({ data: makeModelData(graph), dataSets: [] }, target).catch((error) => {
    if (SETUP_FAULTS.test(error?.code)) throw error;
  });
}

export async function answer(sent: SentCase, target: Subject): Promise<CaseResult> {
  try {
    if ("files" in sent) return await runCase(await parseCase(sent.name, new Map(sent.files)), target);
    const testCase = await generateCase(sent.kind, sent.seed);
    return withListing(await runCase(testCase, target), testCase);
  } catch (error) {
    return resultOfError(sent.name, error);
  }
}
