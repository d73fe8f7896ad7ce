import { compareValues, generateCase, generatedKinds, Random, resizedFeeds, withOpenDims } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import { isFloat, range } from "@sardonyx/core/kit";
import { expect, test } from "vitest";
import { FINE_JIT, JIT } from "./support.ts";

const KNOWN_REFUSAL =
  /no kernel for (SVM|Einsum|TreeEnsembleRegressor|Tokenizer|MurmurHash3|\w*Sequence)|cannot hold seq|one rank/;
const SEEDS = Number(process.env.SARDONYX_SIZE_SEEDS ?? 4);
/** The last two make the open sizes 1 and 0. */
const CHANGES = [0, 1, 2, 4, 3, -1, 5, 9, "one", "none"];

const changedBy = (change) => (size) => ({ one: 1, none: 0 })[change] ?? Math.max(size + change, 1);
const poison = ({ dtype }) => (isFloat(dtype) ? Number.NaN : dtype === "bool" ? 1 : 100);
const outcomeOf = (model, feeds) => model.infer(feeds).catch((error) => error);

// Where docs/limits.md lets the two differ.
/** Malformed dims in a body, and a mask of no known form, may get an answer. */
const LENIENT = /Scan|Loop|Nested|MicrosoftMultiHead/;
/** Only `jit` knows the dims of what a loop without trips would have stacked. A sum or a product may overflow on its way. */
const isUntold = (kind, { dims, data }) =>
  (/Scan|Nested|Loop/.test(kind) && dims?.includes(0)) ||
  kind === "ExtremeSum" ||
  (kind.startsWith("Reduce") && data.includes(Infinity));

function differenceOf(kind, actual, expected, tolerance) {
  if (actual instanceof Error) {
    const isOwn = /BackendError|UnknownError/.test(actual.code);
    return !isOwn && expected instanceof Error ? undefined : "it fails";
  }
  if (expected instanceof Error) return "it answers";
  const outputs = Object.keys(expected).filter((name) => !isUntold(kind, expected[name]));
  return outputs.map((name) => compareValues(actual[name], expected[name], tolerance)).find(Boolean);
}

/** Gives whether one module, or two, served every run. */
async function checkOpened(kind, seed) {
  const { name, data: fixed, dataSets, tolerance } = await generateCase(kind, seed);
  const random = new Random(name);
  const sizes = random.shuffle([...new Set(fixed.graph.inputs.flatMap(({ dims }) => dims))]).slice(0, random.int(1, 3));
  const data = withOpenDims(fixed, sizes, seed % 2 === 0);
  let modules = 0;
  const jitTrace = (stage) => (modules += Number(stage === "kernels"));
  const options = seed % 4 === 3 ? { backend: FINE_JIT, config: { threads: 2 } } : { backend: JIT };
  const model = await loadModel(data, { ...options, resources: { jitTrace } }).catch((error) => error);
  if (model instanceof Error) return void expect(model.message, name).toMatch(KNOWN_REFUSAL);
  const reference = await loadModel(data, { backend: "reference" });
  const exact = await loadModel(data, { backend: JIT, config: { padding: false } });
  const { inputs } = dataSets[0];
  for (const [turn, change] of CHANGES.entries()) {
    // A longer run leaves its values in the memory of the next.
    if (turn > 2) await outcomeOf(model, resizedFeeds(inputs, sizes, changedBy(11), poison));
    const feeds = resizedFeeds(inputs, sizes, changedBy(change));
    const [actual, expected] = [await outcomeOf(model, feeds), await outcomeOf(reference, feeds)];
    const where = `${name} with ${sizes} changed by ${change}: ${actual.message ?? expected.message}`;
    if (actual instanceof Error && KNOWN_REFUSAL.test(actual.message)) continue;
    if (expected instanceof Error && LENIENT.test(kind) && !(actual instanceof Error)) continue;
    // ONNX leaves much undefined on empty tensors, so there it may also do as a module for those very dims does.
    const judges = change === "none" ? [expected, await outcomeOf(exact, feeds)] : [expected];
    const differences = judges.map((judge) => differenceOf(kind, actual, judge, tolerance));
    if (!differences.includes(undefined)) expect.soft(differences[0], where).toBeUndefined();
  }
  await Promise.all([model.dispose(), exact.dispose()]);
  return modules <= 2;
}

test.each(range(4))(
  "open dims agree with reference on generated graphs, part %i",
  async (part) => {
    const served = [];
    for (const kind of generatedKinds.filter((_, i) => i % 4 === part)) {
      for (const seed of range(kind.endsWith("Network") ? 4 * SEEDS : SEEDS))
        served.push(await checkOpened(kind, seed));
    }
    expect(served.filter(Boolean).length).toBeGreaterThan(0.7 * served.length);
  },
  600_000,
);
