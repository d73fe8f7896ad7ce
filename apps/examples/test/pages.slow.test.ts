import { hasChromium, launchChromium } from "@sardonyx/test-browser";
import { buildGraph, makeModelData } from "sardonyx";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchScript, PATIENTLY } from "./support/example.ts";

describe.runIf(hasChromium)("the pages", () => {
  let server: ReturnType<typeof launchScript>;
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let url: string;
  beforeAll(async () => {
    server = launchScript("pages", ["--host", "127.0.0.1", "--port", "0"]);
    [url] = await server.prints(/http:\/\/127\S+\//);
    browser = await launchChromium();
  });
  afterAll(() => Promise.all([browser?.close(), server?.kill()]));

  async function open(path) {
    const page = await browser.newPage();
    await page.goto(url + path);
    return { page, textOf: (id) => expect.poll(() => page.textContent(`#${id}`), PATIENTLY) };
  }

  test("a drawn 7 is read on jit and on wasm, with its feature maps and timings", async () => {
    const { page, textOf } = await open("index.html");
    await textOf("answer").toBe("3");
    await page.click("#clear");
    await textOf("answer").toBe("nothing yet");
    const { x, y } = await page.locator("#pad").boundingBox();
    await page.mouse.move(x + 70, y + 70);
    await page.mouse.down();
    await page.mouse.move(x + 205, y + 70);
    await page.mouse.move(x + 125, y + 235);
    await page.mouse.up();
    await textOf("answer").toBe("7");
    await textOf("timing").toMatch(/^On jit.*a run takes [\d.]+ ms/);
    expect(await page.locator(".map").count()).toBe(16 + 32 + 32);
    await page.selectOption("#backend", "wasm");
    await textOf("timing").toMatch(/^On wasm/);
    await textOf("answer").toBe("7");
  });

  test("a chosen file is shown as text and raced, and a bad one is explained", async () => {
    const { page, textOf } = await open("inspect.html");
    await textOf("name").toContain("16,938 parameters");
    const name = "<img src=x onerror=alert(1)>";
    const graph = buildGraph((g) => ({ y: g.relu(g.input(name, "float32", ["batch", 4])) }));
    const choose = (bytes) =>
      page.setInputFiles("#file", { name: "mine.onnx", mimeType: "", buffer: Buffer.from(bytes) });
    await choose(makeModelData(graph).toONNX());
    await textOf("signature").toContain(`${name}float32[batch, 4]`);
    await page.click("#race");
    await textOf("times").toMatch(/(?=.*jit[\d.]+ ms)(?=.*wasm[\d.]+ ms)/);
    await choose("<!doctype html><title>Not found</title>");
    await textOf("error").toContain("HTML");
  });
});
