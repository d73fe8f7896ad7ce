import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeModel, makeVariableProfileTable } from "@sardonyx/core";
import { Constant } from "@sardonyx/core/kit";
import { hasChromium, openModule } from "@sardonyx/test-browser";
import { expect, onTestFinished, test } from "vitest";
import { testEngineBackend } from "../../ort-session/test/engine-suite.ts";
import { dataOf, floats, inferOnce, tensor } from "../../ort-session/test/models.ts";
import { wasmBackend } from "../src/node.ts";

const lookUp = (...tables) =>
  dataOf({ i: tensor("int64", [1]) }, (g, i) => ({
    y: g.op(
      "Sum",
      tables.map((table) => g.op("Gather", [g.constant(table), i])),
    ),
  }));
const counting = floats(
  [1000],
  Array.from({ length: 1000 }, (_, i) => i),
);

// This comes first, as the engine keeps the thread count of its first session.
test("a model cannot have fewer threads than the engine started with", async () => {
  for (const threads of [2, 3])
    expect((await inferOnce(lookUp(counting), { i: [7] }, "wasm", { threads })).y.data[0]).toBe(7);
  const refusal = { code: "InvalidBackendConfig", message: expect.stringContaining("started with 2") };
  await expect(inferOnce(lookUp(counting), {}, "wasm", { threads: 1 })).rejects.toMatchObject(refusal);
});

testEngineBackend(wasmBackend);

test("a model over 4 GB is refused before a weight is read", async () => {
  const unread = () => ({ isReadable: () => true, read: () => expect.unreachable(), load: async () => {} });
  const data = lookUp(...[0, 1, 2].map((extra) => Constant.fromDeferred("float32", [2 ** 29 + extra], unread())));
  const building = makeModel(makeVariableProfileTable([], ["y"], data), data, "wasm");
  await expect(building).rejects.toMatchObject({ code: "LimitExceeded", message: expect.stringContaining("4 GB") });
});

test.runIf(hasChromium)("runs a model with external weights in a page", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sardonyx-wasm-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await lookUp(counting).save(join(folder, "model.onnx"), { externalData: true });
  const browser = await openModule<typeof import("./page.ts")>(new URL("./page.ts", import.meta.url), {
    folders: { "/models": folder },
  });
  onTestFinished(browser.close);
  expect(await browser.call("infer", "models/model.onnx", { i: [900] }, { threads: 1 })).toEqual(Float32Array.of(900));
});
