import { compareBackends } from "@sardonyx/core";
import { expect, test } from "vitest";
import { dataOf, expectError, testBackend } from "./support/models.ts";

const data = dataOf({ inputs: { x: ["float32", [2]] }, nodes: ["a = Neg(x)", "b = Abs(a)", "y = Add(b, b)"] });

/** Spoils the Abs kernel, and so all that follows it. */
const spoil =
  (change) =>
  (results, { outputs }) =>
    results.map((result, i) => (outputs[i].name === "a" ? result : { ...result, data: result.data.map(change) }));

test("it names the first node that differs, and gives each value's error", async () => {
  testBackend("sound");
  testBackend("faulty", { tamper: spoil((value) => value * 1.5) });
  const { baseline, values, firstDifference } = await compareBackends(data, { x: [1, 2] }, [
    "reference",
    "sound",
    "faulty",
  ]);
  expect([baseline, values.map(({ name, errors }) => [name, errors.faulty])]).toEqual([
    "reference",
    [
      ["a", 0],
      ["b", 0.5],
      ["y", 0.5],
    ],
  ]);
  expect(firstDifference).toEqual({
    name: "b",
    node: "b_node",
    op: "Abs",
    errors: { sound: 0, faulty: 0.5 },
    differsOn: ["faulty"],
  });
  expect(
    (await compareBackends(data, { x: [1, 2] }, ["reference", "faulty"], { tolerance: 0.6 })).firstDifference,
  ).toBeUndefined();
});

test("a NaN on one side is a difference, and on both is none", async () => {
  testBackend("faulty", { tamper: spoil(() => Number.NaN) });
  expect((await compareBackends(data, { x: [1, 2] }, ["reference", "faulty"])).firstDifference.errors.faulty).toBe(
    Number.POSITIVE_INFINITY,
  );
  const same = await compareBackends(data.toONNX(), { x: [Number.NaN, 1 / 0] }, [
    "reference",
    { backend: "reference", config: {} },
  ]);
  expect([same.firstDifference, same.values[0].errors]).toEqual([undefined, { "reference#1": 0 }]);
});

test("it needs two backends that can run the model", async () => {
  testBackend("picky", { refuses: () => true });
  await expectError(() => compareBackends(data, { x: [1, 2] }, ["reference"]), "StdError", "two or more");
  await expectError(
    () => compareBackends(data, { x: [1, 2] }, ["reference", "picky"]),
    "UnsupportedOperator",
    'On "picky"',
  );
});
