import { expect, test } from "vitest";
import { run } from "./support/example.ts";

test("the steps infer inner shapes and read the digit from an attached buffer", async () => {
  const lines = await run("steps");
  expect(lines).toContain("conv1 is float32[1,16,28,28]");
  expect(lines).toContain("features is float32[1,288]");
  expect(lines.at(-1)).toMatch(/^jit reads a 3 /);
});
