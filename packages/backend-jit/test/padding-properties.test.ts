import "../src/node.ts";
import { compareValues, generateCase, generatedKinds, Random } from "@sardonyx/conformance";
import { loadModel, makeModelData } from "@sardonyx/core";
import { elementCount, inputValue, isFloat, range, tensorOf, tensorType, transformGraph } from "@sardonyx/core/kit";
import { expect, test } from "vitest";

/** With open dims `reference` cannot tell the dims of what a Scan over no items would have stacked. */
const KINDS = generatedKinds.filter((kind) => kind !== "NestedEmptyScan");
const SEEDS = 4;
const CHANGES = [0, 1, 2, 4, 3, -1, 5, -2, 6];

/** Opens every input axis that has one of a few sizes. Many graphs then take only some dims, which is checked too. */
function opened({ graph }, random) {
  const sizes = random.shuffle([...new Set(graph.inputs.flatMap(({ dims }) => dims))]).slice(0, random.int(1, 2));
  const open = ({ name, dtype, dims }) =>
    inputValue(
      name,
      tensorType(
        dtype,
        dims.map((size) => (sizes.includes(size) ? `size${size}` : size)),
      ),
    );
  const bindings = new Map(graph.inputs.map((input) => [input, open(input)]));
  return { sizes, data: makeModelData(transformGraph(graph, { bindings })) };
}

function resized(inputs, sizes, change, element) {
  const resize = (tensor) => {
    const dims = tensor.dims.map((size) => (sizes.includes(size) ? Math.max(size + change, 1) : size));
    const values = range(elementCount(dims)).map((i) => element(tensor, i));
    return tensorOf(tensor.dtype, dims, values);
  };
  return Object.fromEntries(Object.entries(inputs).map(([name, tensor]) => [name, resize(tensor)]));
}

const recycled = ({ data }, i) => data[(i * 7) % data.length] ?? 0;
const poison = ({ dtype }) => (isFloat(dtype) ? Number.NaN : dtype === "bool" ? 1 : 100);
const outcomeOf = (model, feeds) => model.infer(feeds).catch(({ code }) => code);

function unlessRefused(error) {
  expect(error.code, error.message).toBe("UnsupportedOperator");
}

/** Gives how many runs with new dims compiled nothing. */
async function checkOpened(kind, seed) {
  const { name, data: fixed, dataSets, tolerance } = await generateCase(kind, seed);
  const { sizes, data } = opened(fixed, new Random(name));
  let [modules, shared] = [0, 0];
  const jitTrace = (stage) => (modules += Number(stage === "module"));
  const padded = await loadModel(data, { backend: "jit", resources: { jitTrace } }).catch(unlessRefused);
  if (padded === undefined) return 0;
  const exact = await loadModel(data, { backend: "jit", config: { padding: false } });
  const reference = await loadModel(data, { backend: "reference" });
  const { inputs } = dataSets[0];
  for (const [turn, change] of CHANGES.entries()) {
    // A longer run leaves its values in the padding of the next.
    if (turn > 2) await outcomeOf(padded, resized(inputs, sizes, 7, poison));
    const feeds = resized(inputs, sizes, change, recycled);
    const before = modules;
    const [actual, expected] = [await outcomeOf(padded, feeds), await outcomeOf(reference, feeds)];
    const where = `${name} with ${sizes} changed by ${change}`;
    if (typeof actual === "string") expect(actual, where).toBe(await outcomeOf(exact, feeds));
    else {
      expect(expected, where).toBeTypeOf("object");
      for (const output in expected)
        expect(compareValues(actual[output], expected[output], tolerance), where).toBeUndefined();
      if (modules === before && sizes.every((size) => size + change > 1)) shared++;
    }
  }
  await Promise.all([padded, exact].map((model) => model.dispose()));
  return shared;
}

test.each(range(4))("padded runs agree with reference on generated graphs, part %i", async (part) => {
  const kinds = KINDS.filter((_, i) => i % 4 === part);
  let shared = 0;
  for (const kind of kinds) {
    for (const seed of range(kind.endsWith("Network") ? 4 * SEEDS : SEEDS)) shared += await checkOpened(kind, seed);
  }
  expect(shared).toBeGreaterThan(2 * kinds.length * SEEDS);
});
