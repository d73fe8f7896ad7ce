import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test.runIf(process.arch === "x64")("quantized products are exact on a processor without AVX", () => {
  const program = fileURLToPath(new URL("quick-set.ts", import.meta.url));
  const args = [...process.execArgv, "--no-enable-avx", program, "^(MatMulInteger|QLinearMatMul|QdqMatMul)$", "20"];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});
