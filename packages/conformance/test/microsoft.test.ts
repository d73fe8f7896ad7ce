import { Graph, isRevised, loadLowerings, range } from "@sardonyx/core/kit";
import { allOperators, lowerGraph, traitsOf } from "@sardonyx/core/tooling";
import { expect, it } from "vitest";
import { microsoftGenerators } from "../src/generate/microsoft.ts";
import { Random, Sketch } from "../src/index.ts";

/** Inputs that `reference` refuses whatever they hold, as core's tests check. */
const REFUSED = ["MultiHeadAttention past_sequence_length", "MultiHeadAttention cache_indirection"];

const signatures = new Map(
  allOperators()
    .filter(({ domain }) => domain === "com.microsoft")
    .map(({ name, signatures }) => [name, signatures.at(-1)]),
);

function namesUsedBy({ op, inputs, outputs, attributes }) {
  const signature = signatures.get(op);
  const parameters = [...signature.inputs.filter((_, i) => inputs[i]), ...signature.outputs.slice(0, outputs.length)];
  return [...parameters.map(({ name }) => name), ...Array.from(attributes, ([name]) => name)].map(
    (name) => `${op} ${name}`,
  );
}

it("generates every input, output and attribute of every operator of com.microsoft", () => {
  const used = new Set(REFUSED);
  for (const [kind, generate] of Object.entries(microsoftGenerators)) {
    for (const seed of range(100)) {
      const sketch = new Sketch(new Random(`${kind}/${seed}`));
      generate(sketch);
      for (const name of sketch.nodes.filter(({ domain }) => domain !== "").flatMap(namesUsedBy)) used.add(name);
    }
  }
  const declared = [...signatures].flatMap(([op, { inputs, outputs, attributes }]) =>
    [...inputs.map(({ name }) => name), ...outputs.map(({ name }) => name), ...attributes.keys()].map(
      (name) => `${op} ${name}`,
    ),
  );
  expect(declared.filter((name) => !used.has(name))).toEqual([]);
});

// Nothing else in this file loads a decomposition, so one that is fetched for other operators alone is missed here.
it.each(Object.keys(microsoftGenerators).filter((kind) => kind !== "MicrosoftText"))(
  "lowers %s to canonical operators, with only the decompositions that its nodes fetch",
  async (kind) => {
    for (const seed of range(40)) {
      const sketch = new Sketch(new Random(`generated/${kind}/${seed}`));
      const outputs = microsoftGenerators[kind](sketch);
      const graph = new Graph({ inputs: [...sketch.inputs.keys()], outputs });
      await loadLowerings(graph.nodes);
      const left = lowerGraph(graph).nodes.filter((node) => !traitsOf(node).isCanonical || isRevised(node));
      expect(
        left.map(({ op }) => op),
        `seed ${seed}`,
      ).toEqual([]);
    }
  },
);
