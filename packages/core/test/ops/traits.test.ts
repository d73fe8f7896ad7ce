import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inputValue, qualifiedOp } from "../../src/graph/index.ts";
import { allOperators, Draft, multiplyAdds, operatorsWith, traitsOf } from "../../src/ops/index.ts";
import { rareGroups } from "../../src/passes/lowering/registry.ts";
import { tensorType } from "../../src/tensor/index.ts";

const operators = allOperators().map((operator) => ({
  ...operator,
  label: qualifiedOp({ op: operator.name, domain: operator.domain }),
}));

test("the canonical operators are those that the docs list", () => {
  const page = readFileSync(new URL("../../../../docs/optimizer.md", import.meta.url), "utf8");
  const rows = page.split("| Kind | Operators |\n|---|---|\n")[1].split("\n\n")[0].split("\n");
  const listed = rows.flatMap((row) => row.split("|")[2].match(/\b[A-Z]\w+/g));
  expect(operatorsWith(({ isCanonical }) => isCanonical).sort()).toEqual(listed.sort());
});

test("an operator names the group that holds its rare decomposition, and no other does", async () => {
  const held = new Map();
  for (const [group, load] of Object.entries(rareGroups)) {
    for (const op of Object.keys((await load()).expansions)) if (group !== "revised") held.set(op, group);
  }
  const declared = operators.filter(
    ({ label, rareGroups, family }) => rareGroups && (held.has(label) || !family.traits),
  );
  expect(new Map(declared.map(({ label, rareGroups }) => [label, rareGroups[0]]))).toEqual(held);
});

test("an input that decides a shape is in the operator's signature", () => {
  for (const { label, decidingInputs = [], signatures } of operators) {
    const count = Math.max(...signatures.map(({ inputs }) => inputs.length));
    for (const position of decidingInputs) expect(position, label).toBeLessThan(count);
  }
});

test("an operator whose name says that it multiplies or draws at random declares so", () => {
  const lacking = (name, test) =>
    operators.filter((each) => name.test(each.name) !== test(each)).map(({ label }) => label);
  expect(lacking(/Conv(Transpose|Integer)?$|MatMul|Gemm|LSTM|GRU|RNN/, (each) => "multiplyAdds" in each)).toEqual([]);
  expect(lacking(/Attention|Einsum/, (each) => each.hidesProducts === true)).toEqual([]);
  expect(lacking(/Random|Bernoulli|Multinomial/, (each) => each.isRandom === true)).toEqual([]);
});

test.each([
  [
    "MatMul",
    [
      [2, 3, 4],
      [4, 5],
    ],
    {},
    2 * 3 * 4 * 5,
  ],
  [
    "MatMul",
    [
      ["batch", 4],
      [4, 5],
    ],
    {},
    4 * 5,
  ],
  [
    "Gemm",
    [
      [4, 3],
      [4, 5],
    ],
    { transA: 1 },
    3 * 4 * 5,
  ],
  [
    "Conv",
    [
      [1, 4, 5, 5],
      [6, 2, 3, 3],
    ],
    { group: 2 },
    6 * 3 * 3 * (2 * 3 * 3),
  ],
  [
    "ConvTranspose",
    [
      [1, 4, 5, 5],
      [4, 2, 3, 3],
    ],
    {},
    4 * 5 * 5 * (2 * 3 * 3),
  ],
  [
    "RNN",
    [
      [7, 2, 4],
      [1, 3, 4],
      [1, 3, 3],
    ],
    { hidden_size: 3 },
    7 * 2 * (3 * 4 + 3 * 3),
  ],
  ["Add", [[2], [2]], {}, undefined],
])("the multiply-adds of %s on %j", (op, shapes, attributes, expected) => {
  const inputs = shapes.map((dims, i) => inputValue(`x${i}`, tensorType("float32", dims)));
  expect(multiplyAdds(new Draft({ opset: 22 }).op(op, inputs, attributes).producer)).toBe(expected);
});

test("an operator of another domain does not take the traits of its namesake", () => {
  expect(traitsOf({ op: "Conv", domain: "org.example" })).toEqual({});
});
