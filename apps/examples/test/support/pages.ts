import { launchChromium } from "@sardonyx/test-browser";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serveSite } from "../../scripts/site.ts";

/** Long enough for a loaded machine, and short enough that a failure shows what the page held. */
const WAITING = { timeout: 90_000, interval: 20 };

export const PHONE = { viewport: { width: 320, height: 568 } };

/** Gives a way to open the pages of a production build. An error that a page does not catch fails the test. */
export function usePages() {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  // Without its flag for WebGPU, Chromium has no adapter, and so `webgpu` is a backend that cannot run.
  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSite(), launchChromium(["--disable-gpu"])]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  return async function open(path, options = {}) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const uncaught = [];
    page.on("pageerror", ({ message }) => uncaught.push(message));
    onTestFinished(async () => {
      await context.close();
      expect(uncaught).toEqual([]);
    });
    await page.goto(new URL(path, site.url).href);
    /** What a user can read there: nothing, if it is hidden. */
    // biome-ignore lint/performance/useDomNodeTextContent: the text as it is laid out is what a user reads
    const read = (id) => page.$eval(`#${id}`, (found) => (found.checkVisibility() ? found.innerText : ""));
    return {
      page,
      read,
      textOf: (id) => expect.poll(() => read(id), WAITING),
      focused: () => page.evaluate(() => document.activeElement.id || document.activeElement.labels?.[0].textContent),
      overflow: () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      isInView: (id) =>
        page.$eval(`#${id}`, (found) => {
          const { top, bottom, height } = found.getBoundingClientRect();
          return height > 0 && top >= 0 && bottom <= innerHeight;
        }),
    };
  };
}

/** Drags files or folders from the disk onto the page, as a user's mouse would. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 100, y: 100, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...drag });
}
