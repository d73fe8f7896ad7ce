import { type BrowserModule, hasChromium, openModule } from "@sardonyx/test-browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

describe.runIf(hasChromium)("in Chromium", () => {
  let browser: BrowserModule<typeof import("./page.ts")>;
  beforeAll(async () => {
    browser = await openModule(new URL("./page.ts", import.meta.url));
  });
  afterAll(() => browser.close());

  test("a software adapter does not pass for hardware", async () => {
    expect(await browser.call("hasHardwareDevice")).toBe(false);
  });

  test("the lack of an adapter is told", async () => {
    const reason = expect.stringContaining("no WebGPU adapter");
    expect(await browser.call("withoutAdapter")).toMatchObject({ listed: { available: false }, failure: reason });
  });

  // This comes before any model, as the first one fixes the device.
  test("the power preference reaches the browser", async () => {
    expect(await browser.call("preferenceAskedFor", "low-power")).toBe("low-power");
  });

  test.each([false, true])("a digit is classified wholly on the GPU, with worker: %s", async (worker) => {
    expect(await browser.call("classify", worker)).toBe(3);
  });

  test.each([
    [16, ["STORAGE", "COPY_SRC", "COPY_DST"], "engine"],
    [12, ["STORAGE", "COPY_DST"], "engine"],
    [12, ["STORAGE", "COPY_DST"], "caller"],
  ])("buffers of %i bytes for %j on the %s's device carry inputs that change", async (size, usages, owner) => {
    expect(await browser.call("runAttached", size, usages, owner)).toEqual([
      [3, 5, 7],
      [21, 5, 7],
    ]);
  });

  test.each([
    [8, ["STORAGE"], /^DimensionMismatch.*"x".*at least 12 bytes/],
    [16, ["COPY_DST"], /"x".*usage STORAGE/],
  ])("a buffer of %i bytes for %j is refused", async (size, usages, message) => {
    expect(await browser.call("failToAttach", size, usages)).toMatch(message);
  });

  test("1,000 runs leave the count of GPU buffers flat", async () => {
    const { before, after, sum } = await browser.call("runMany", 1000);
    expect(before).toBeGreaterThan(0);
    expect(after).toBe(before);
    expect(sum).toEqual([1005, 2010]);
  });

  test("100 builds leave the count of GPU buffers flat", async () => {
    const { before, after } = await browser.call("buildMany", 100);
    expect(after).toBe(before);
  });

  test.each(["caller", "engine"])("losing the %s's device is an error, and the next model works", async (owner) => {
    expect(await browser.call("loseDevice", owner)).toMatch(/^BackendError.*lost its GPU device/);
    expect(await browser.call("classify", false)).toBe(3);
  });
});
