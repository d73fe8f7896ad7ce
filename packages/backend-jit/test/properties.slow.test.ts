import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { describe, expect, test } from "vitest";
import { isKnownRefusal } from "../../compiler/test/known-refusals.ts";
import { FINE_JIT } from "./support.ts";

// Relaxed SIMD is there from Node 22 on, and CI runs these tests on Node 20 and 24.
describe.each([
  ["with relaxed SIMD where there is any", { backend: "jit" }, 8],
  ["with plain SIMD", { backend: "jit", config: { relaxedSimd: false } }, 8],
  ["in small bands", { backend: FINE_JIT }, 4],
  ["in small bands on three threads", { backend: FINE_JIT, config: { threads: 3 } }, 2],
])("%s, jit agrees with reference on", (_, target, seeds) => {
  test.each(generatedKinds)("%s", async (kind) => {
    const results = await checkGenerated(kind, target, kind.endsWith("Network") ? 5 * seeds : seeds);
    expect(results.filter((result) => !isKnownRefusal(result))).toEqual([]);
  });
});
