// No emulator at hand has AMX, so these run only on a processor that does.
import { describe, expect, test } from "vitest";
import { expectRightSums, MATRIX_CASES } from "../../compiler/test/matrix-cases.ts";
import { mayUseMatrixUnit, processor } from "../src/system/processor.ts";
import { FINE_NATIVE } from "./support.ts";

describe.runIf(processor().sets.includes("avx512-amx") && mayUseMatrixUnit())("AMX", () => {
  async function assemblyOf(build, open, config) {
    let assembly = "";
    const jitTrace = (stage, text) => {
      if (stage === "assembly") assembly += text;
    };
    await expectRightSums(build, open, { backend: "jit-native", config, resources: { jitTrace } });
    return assembly;
  }

  test.each(MATRIX_CASES)("is exact on %s", async (_, build, usesUnit, open) => {
    expect((await assemblyOf(build, open, {})).includes("tdpbusd")).toBe(usesUnit);
    await expectRightSums(build, open, { backend: FINE_NATIVE, config: { threads: 3 } });
  });

  test("is left alone under a lower cap", async () => {
    expect(await assemblyOf(MATRIX_CASES[0][1], undefined, { instructionSet: "avx512-vnni" })).not.toContain("tmm");
  });
});
