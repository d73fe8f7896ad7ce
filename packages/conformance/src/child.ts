// The program of the processes that runIsolated starts: it says "ready", then answers each case with its result.
import { type Backend, makeModelData, registerBackend } from "@sardonyx/core";
import { Draft, Graph, inputValue, messageOf, tensorType } from "@sardonyx/core/internal";
import { type CaseSource, loadCase } from "./cases.ts";
import { withListing } from "./generate/index.ts";
import type { ChildSetup } from "./isolate.ts";
import { type CaseResult, inferCase, resultOfError, runCase } from "./run-case.ts";

const setup: ChildSetup = JSON.parse(process.argv[2]);
const SETUP_FAULTS = /^Invalid(BackendName|BackendConfig)/;

/** A mistyped name or config would otherwise show as a refusal of every case. */
async function checkTarget(): Promise<void> {
  const x = inputValue("x", tensorType("float32", [1]));
  const graph = new Graph({ inputs: [x], outputs: [new Draft({ opset: 21 }).op("Relu", [x])] });
  await inferCase({ data: makeModelData(graph), dataSets: [] }, setup).catch((error) => {
    if (SETUP_FAULTS.test(error?.code)) throw error;
  });
}

async function start(): Promise<string> {
  for (const url of setup.imports ?? []) {
    const exported: Partial<Backend> | undefined = (await import(url)).default;
    if (exported?.apiVersion !== undefined) registerBackend(exported as Backend);
  }
  await checkTarget();
  return "ready";
}

function answer(source: CaseSource): Promise<CaseResult> {
  return loadCase(source).then(
    async (testCase) => {
      const result = await runCase(testCase, setup);
      return "folder" in source ? result : withListing(result, testCase);
    },
    (error) => resultOfError(source.name, error),
  );
}

process.on("message", async (source: CaseSource) => process.send?.(await answer(source)));
process.on("disconnect", () => process.exit());
process.send?.(await start().catch(messageOf));
