import { expect, test } from "vitest";
import { run, start } from "./support/example.ts";
import { flowers } from "./support/iris.ts";

test("labels and probabilities are scikit-learn's", async () => {
  const expected = flowers.map(({ inputs, label, probabilities }) => {
    const odds = Object.entries(probabilities).map(([name, share]) => `${name} ${(100 * share).toFixed(1)}%`);
    return `${inputs.measurements} is ${label} (${odds.join(", ")})`;
  });
  const given = flowers.map(({ inputs }) => String(inputs.measurements));
  expect(await run("iris", given)).toEqual(expected);
});

test("a flower that is not numbers is refused", async () => {
  const { code, stderr } = await start("iris", ["5,3,,1"]).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining('"5,3,,1" is not a list of numbers')]);
});
