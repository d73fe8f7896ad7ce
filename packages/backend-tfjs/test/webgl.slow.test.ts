import { fileURLToPath } from "node:url";
import { type BrowserModule, hasChromium, openModule } from "@sardonyx/test-browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

describe.runIf(hasChromium)("in a page", () => {
  let browser: BrowserModule<typeof import("./page.ts")>;
  beforeAll(async () => {
    const wasmFiles = fileURLToPath(new URL("../node_modules/@tensorflow/tfjs-backend-wasm/dist", import.meta.url));
    browser = await openModule(new URL("./page.ts", import.meta.url), { folders: { "/engine": wasmFiles } });
  });
  afterAll(() => browser?.close());

  test("wasm is preferred to a software WebGL", async () => {
    expect(await browser.call("chosenEngine", { wasmPaths: "/engine/" })).toContain('"wasm"');
  });

  test.each(["Conv", "ConvTranspose", "MaxPool", "Resize", "Softmax"])("webgl computes %s", async (kind) => {
    expect(await browser.call("shortfalls", kind, 3)).toEqual([]);
  });

  test("webgl leaks no tensor", async () => {
    const counts = await browser.call("countTensors", "webgl", 100, 10);
    expect(counts).toMatchObject({ failures: 10, afterRuns: counts.beforeRuns, afterBuilds: counts.beforeBuilds });
  });
});
