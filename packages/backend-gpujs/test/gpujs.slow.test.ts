import { checkGenerated, generatedKinds, worseThanRecorded } from "@sardonyx/conformance/node";
import { loadModel } from "@sardonyx/core";
import { type BrowserModule, hasChromium, openModule } from "@sardonyx/test-browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import "../src/index.ts";
import { oneLayer } from "./one-layer.ts";

describe("in Node", () => {
  test.each(generatedKinds)("%s is right, or refused as recorded", async (kind) => {
    const results = await checkGenerated(kind, { backend: "gpujs" }, 2);
    expect(worseThanRecorded("gpujs", results)).toEqual([]);
  });

  test("it says that it runs on the CPU, and refuses the mode that it cannot have", async () => {
    expect((await loadModel(oneLayer(), { backend: "gpujs" })).placement[0].reason).toContain("cpu");
    await expect(loadModel(oneLayer(), { backend: "gpujs", config: { mode: "webgl2" } })).rejects.toThrow(/"webgl2"/);
  });
});

describe.runIf(hasChromium)("on WebGL2", () => {
  let browser: BrowserModule<typeof import("./page.ts")>;
  beforeAll(async () => {
    browser = await openModule(new URL("./page.ts", import.meta.url));
  });
  afterAll(() => browser?.close());

  test.each(["Conv", "ConvDepthwise", "MaxPool", "Gemm", "Softmax"])("it computes %s", async (kind) => {
    expect(await browser.call("shortfalls", kind, 2)).toEqual([]);
  });

  test("an index that is a negative constant compiles", async () => {
    expect(await browser.call("joinInOneTexel")).toEqual([5, 6, -5, -6, 7, 8, -7, -8]);
  });

  test("1,000 runs and 100 builds leave the count of textures flat", async () => {
    const { runs, builds, reason } = await browser.call("countTextures", 1000, 100);
    expect([runs.length, builds.length, reason]).toEqual([1, 1, expect.stringContaining("webgl2")]);
    expect(runs[0]).toBeGreaterThan(builds[0]);
  });
});
