import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { compareValues, type Tolerance } from "@sardonyx/conformance";
import { type Limits, loadModel, type Model, type ModelData, makeModelDataFromONNX, type Value } from "@sardonyx/core";
import { elementCount, quote } from "@sardonyx/core/kit";
import { isPure, isTensor } from "@sardonyx/core/tooling";
import { checkOpenDims } from "./lengths.ts";
import { refit } from "./mutate/tensors.ts";
import type { Specimen } from "./seeds/index.ts";
import { checkOutput, codeOfRefusal, Fault } from "./verdict.ts";

/** Runs get these. Within the default limits, a model may rightly compute for hours. */
const RUN_LIMITS: Partial<Limits> = { tensorBytes: 2 ** 18, arenaBytes: 2 ** 22, loopTrips: 200 };
const TOLERANCE: Tolerance = { scale: "largest", relative: 1e-2, absolute: 1e-3, quantizationSteps: 1 };

type Outputs = Record<string, Value>;

/** The outputs, or the code of the refusal. */
type Outcome = { readonly outputs: Map<string, Value> } | string;

/** The specimen's values, made to fit what the mutated model declares. */
function feedsFor({ inputs }: Model, { feeds }: Specimen): Outputs {
  const entries = inputs.map(({ name, dtype, dims: declared }) => {
    const given = feeds.get(name);
    if (dtype === null) return [name, given];
    const source = isTensor(given) ? given : undefined;
    const dims = declared?.map((dim, axis) => (typeof dim === "number" ? dim : (source?.dims[axis] ?? 1)));
    return [name, elementCount(dims ?? []) > 2 ** 20 ? given : refit(source, dtype, dims ?? source?.dims ?? [])];
  });
  return Object.fromEntries(entries);
}

async function runOn(backend: string, data: ModelData, specimen: Specimen): Promise<Outcome> {
  const model = await loadModel(data, { backend, limits: RUN_LIMITS });
  try {
    const outputs = await model.infer<Outputs>(feedsFor(model, specimen));
    for (const { name, dims } of model.outputs) {
      checkOutput(name, Object.hasOwn(outputs, name) ? outputs[name] : undefined, dims);
    }
    return { outputs: new Map(Object.entries(outputs)) };
  } finally {
    await model.dispose();
  }
}

async function tryOn(backend: string, data: ModelData, specimen: Specimen): Promise<Outcome> {
  const outcome = await runOn(backend, data, specimen).catch(codeOfRefusal);
  if (outcome === "LimitExceeded") await loadModel(data, { backend }).then((model) => model.dispose(), codeOfRefusal);
  return outcome;
}

/** What can be read can be written, unless it is refused, and what is written can be read. */
async function checkRewriting(data: ModelData): Promise<void> {
  let written: Uint8Array;
  try {
    written = data.toONNX();
  } catch (error) {
    return void codeOfRefusal(error);
  }
  await makeModelDataFromONNX(written).catch((error) => {
    throw new Fault(`What was written cannot be read: ${error.message}`);
  });
}

function checkAgreement([expected, actual]: readonly Outcome[], backend: string): void {
  if (typeof expected !== "string" && typeof actual !== "string") {
    const difference = compareValues(actual.outputs, expected.outputs, TOLERANCE);
    if (difference !== undefined) throw new Fault(`On ${backend}, the result ${difference}.`);
  } else if (expected === "IndexOutOfRange" && typeof actual !== "string") {
    throw new Fault(`${backend} answers where reference gives ${quote(expected)}.`);
  }
}

/**
 * Reads a model, writes it, and builds and runs it on reference and on `backend`. Gives "ran" if any backend answered, else the code
 * of the first refusal, and throws a Fault for anything else.
 */
export async function tryModel(specimen: Specimen, comparesBackends: boolean, backend = "jit"): Promise<string> {
  const data = await makeModelDataFromONNX(specimen.bytes).catch(codeOfRefusal);
  if (typeof data === "string") return data;
  await checkRewriting(data);
  const outcomes: Outcome[] = [];
  for (const each of ["reference", backend]) outcomes.push(await tryOn(each, data, specimen));
  if (comparesBackends && data.graph.nodes.every(isPure)) {
    checkAgreement(outcomes, backend);
    if (typeof outcomes[1] !== "string")
      await checkOpenDims(data, specimen, { backend, limits: RUN_LIMITS }, TOLERANCE);
  }
  return outcomes.every((outcome) => typeof outcome === "string") ? outcomes[0] : "ran";
}
