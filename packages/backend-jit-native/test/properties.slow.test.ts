import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { describe, expect, test } from "vitest";
import { isKnownRefusal } from "../../compiler/test/known-refusals.ts";
import { processor } from "../src/system/processor.ts";
import { FINE_NATIVE } from "./support.ts";

const SEEDS = Number(process.env.SARDONYX_NATIVE_SEEDS ?? 3);

describe.each([
  ...processor().sets.map((set) => [`with ${set}`, { backend: "jit-native", config: { instructionSet: set } }, SEEDS]),
  ["in small bands", { backend: FINE_NATIVE }, Math.ceil(SEEDS / 2)],
  ["in small bands on three threads", { backend: FINE_NATIVE, config: { threads: 3 } }, Math.ceil(SEEDS / 3)],
])("%s, jit-native agrees with reference on", (_, target, seeds) => {
  test.each(generatedKinds)("%s", async (kind) => {
    const results = await checkGenerated(kind, target, kind.endsWith("Network") ? 5 * seeds : seeds);
    expect(results.filter((result) => !isKnownRefusal(result))).toEqual([]);
  });
});
