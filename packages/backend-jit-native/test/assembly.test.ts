import "../src/index.ts";
import { loadModel } from "@sardonyx/core";
import { expect, test } from "vitest";
import { sketchModel } from "../../compiler/test/support.ts";
import { processor } from "../src/system/processor.ts";

const { data } = sketchModel((s) => ({
  y: s.op("MatMul", [s.input("float32", [9, 70]), s.weight("float32", [70, 64])]),
}));

test.each(processor().sets)(
  "with the instructionSet %s, jitTrace prints each routine in it",
  async (instructionSet) => {
    const routines = [];
    const jitTrace = (stage, text) => stage === "assembly" && routines.push(text);
    await loadModel(data, { backend: "jit-native", config: { instructionSet }, resources: { jitTrace } });
    for (const routine of routines) expect(routine).toMatch(/^\w+:\n.*\bret\s*$/s);
    const multiplyAdd = { avx2: /vfmadd\w+ ymm/, avx512: /vfmadd\w+ zmm/, neon: /fmla v/ }[
      instructionSet.split("-")[0]
    ];
    expect(routines.find((routine) => /^product\d/.test(routine))).toMatch(multiplyAdd);
  },
);

test("an unknown instructionSet is refused, with the choices", async () => {
  await expect(loadModel(data, { backend: "jit-native", config: { instructionSet: "sse" } })).rejects.toMatchObject({
    code: "InvalidBackendConfig",
    message: expect.stringContaining("avx512"),
  });
});
