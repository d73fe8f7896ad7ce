import { hasChromium, openModule } from "@sardonyx/test-browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

describe.runIf(hasChromium)("worker: true in Chromium", () => {
  let browser: Awaited<ReturnType<typeof openModule<typeof import("./workers/page.ts")>>>;
  beforeAll(async () => {
    browser = await openModule(new URL("./workers/page.ts", import.meta.url), { isolated: true });
  });
  afterAll(() => browser.close());

  // This comes first, while the page has fetched nothing for another backend.
  test("a page fetches no worker until one is asked for, and for jit nothing of the engine", async () => {
    expect(browser.requests.filter((path) => /worker/.test(path))).toEqual([]);
    expect(await browser.call("story", "jit")).toEqual(["jit", 3, "Aborted", 5]);
    expect(browser.requests.filter((path) => /ort|\.wasm$/.test(path))).toEqual([]);
  });

  test.each([
    ["reference", {}, "reference"],
    ["wasm", { threads: 2 }, "wasm"],
    ["auto", {}, "jit"],
    ["composite", { backends: [{ type: "jit" }, { type: "reference" }] }, "composite"],
  ])("on %s, an endless run is stopped and the model works afterwards", async (backend, config, chosen) => {
    expect(await browser.call("story", backend, config)).toEqual([chosen, 3, "Aborted", 5]);
  });

  test.each([
    [{ backend: "jit", worker: "process" }, "Only Node"],
    [{ backend: "composite", config: { backends: [{ type: "jit" }, { type: "wasm" }] }, worker: true }, "one backend"],
  ])("what a page cannot do is refused (%#)", async (options, message) => {
    expect(await browser.call("refusal", options)).toContain(message);
  });
});
