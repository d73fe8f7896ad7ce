// Remakes docs/pages.png, which shows both pages at work.
import { fileURLToPath } from "node:url";
import { launchChromium } from "@sardonyx/test-browser";
import { serveSite } from "./site.ts";

const HEIGHT = 790;
const WIDTHS = { "index.html": 380, "inspect.html": 1140 };

const site = await serveSite();
const browser = await launchChromium(["--disable-gpu", "--disable-lcd-text"]);
try {
  const width = Object.values(WIDTHS).reduce((sum, each) => sum + each);
  const page = await browser.newPage({ viewport: { width, height: HEIGHT } });
  await page.goto(site.url);
  const frames = Object.entries(WIDTHS).map(
    ([path, each]) => `<iframe src="${path}" width="${each}" height="${HEIGHT}" style="border: 0"></iframe>`,
  );
  await page.setContent(`<body style="display: flex; margin: 0">${frames.join("")}</body>`);
  const [drawing, inspecting] = Object.keys(WIDTHS).map((path) => page.frameLocator(`[src="${path}"]`));
  await drawing.locator(".map").first().waitFor();
  await inspecting.locator("#frame").waitFor();
  await inspecting.locator("#race").click();
  await inspecting.locator("#profile").waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/pages.png", import.meta.url)) });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
