import { expect, onTestFinished, test } from "vitest";
import { hasChromium, openModule } from "../src/index.ts";

test.runIf(hasChromium)("a module runs in an isolated page, with its worker and a served folder", async () => {
  const browser = await openModule<typeof import("./page.ts")>(new URL("./page.ts", import.meta.url), {
    isolated: true,
    folders: { "/files": import.meta.dirname },
  });
  onTestFinished(browser.close);
  expect(await browser.call("isIsolated")).toBe(true);
  expect(await browser.call("doubleInWorker", Float32Array.of(1, 2))).toEqual(Float32Array.of(2, 4));
  expect(await browser.call("fetchText", "/files/worker.ts")).toContain("postMessage");
  expect(browser.requests).toContain("/files/worker.ts");
});
