import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { fail, SardonyxError } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { defaultSettings, mutantsOf, tryMutants } from "../src/campaign.ts";
import { makeMutant } from "../src/mutate/index.ts";
import { makeSeed, seedKinds } from "../src/seeds/index.ts";
import { tryModel } from "../src/trial.ts";
import { checkOutput, codeOfRefusal, Fault } from "../src/verdict.ts";

test.each([
  ["jit", 0, 2],
  ["jit-native", 2, 2],
])(
  "each mutant runs on %s or is refused",
  async (backend, skipped, rounds) => {
    const mutants = mutantsOf(seedKinds, skipped * seedKinds.length, rounds * seedKinds.length);
    const results = await tryMutants(mutants, { ...defaultSettings, backend, seconds: 60 });
    expect(results.filter(({ status }) => status === "crashed")).toEqual([]);
    // Mutants that all died in the reader would test little.
    expect(results.filter(({ status }) => status === "passed").length).toBeGreaterThan(results.length / 4);
  },
  600_000,
);

test.each(seedKinds.filter((kind) => kind.startsWith("example-")))("%s runs, and alike when compiled", async (kind) => {
  for (const backend of ["jit", "jit-native"])
    expect(await tryModel(await makeSeed(kind, 0), true, backend)).toBe("ran");
});

test("a mutant is decided by its kind and seed", async () => {
  const [first, again, other] = await Promise.all([5, 5, 6].map((seed) => makeMutant("digits", seed)));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

describe("the tester notices", () => {
  const thrownBy = (action) => {
    try {
      action();
    } catch (error) {
      return error;
    }
  };

  test.each([
    ["a bare error", new TypeError("x is undefined")],
    ["a wrapped slip", new SardonyxError("BackendError", "it failed", { cause: new RangeError("Invalid length") })],
    ["UnknownError", thrownBy(() => fail("UnknownError", "it failed"))],
    ["a control character", thrownBy(() => fail("InvalidGraph", "\u001b[2J"))],
  ])("%s", (_, error) => expect(() => codeOfRefusal(error)).toThrow(Fault));

  test("an output that is ill formed, or not as inferred", () => {
    const tensor = { dtype: "float32", dims: [2], data: new Float32Array(2) };
    checkOutput("y", tensor, [null]);
    expect(() => checkOutput("y", tensor, [3])).toThrow(Fault);
    expect(() => checkOutput("y", { ...tensor, dims: [3] }, null)).toThrow(Fault);
  });

  test("a trial that never ends", () => {
    const { stderr, signal } = spawnSync(process.execPath, [
      ...process.execArgv,
      fileURLToPath(new URL("endless.ts", import.meta.url)),
    ]);
    expect([signal, String(stderr)]).toEqual(["SIGKILL", expect.stringMatching(/took over 0.1 s/)]);
  });
});
