import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type FolderSource, loadCase } from "@sardonyx/conformance/node";
import { launchChromium, serve } from "@sardonyx/test-browser";
import { build } from "vite";
import { tensorInputs } from "./latency/contenders.ts";
import { formatNumber, type Report, table } from "./report.ts";

/** What probes/page.js defines in the page. */
declare function firstResult(inputs: unknown): Promise<void>;

async function buildSite(outDir: string): Promise<void> {
  const input = fileURLToPath(new URL("./probes/page.js", import.meta.url));
  const rolldownOptions = { input, output: { entryFileNames: "page.js" } };
  await build({ configFile: false, logLevel: "error", build: { outDir, rolldownOptions } });
  writeFileSync(join(outDir, "index.html"), '<!doctype html><script type="module" src="page.js"></script>');
}

async function scriptsFetched(site: string, source: FolderSource): Promise<string[]> {
  const inputs = tensorInputs((await loadCase(source)).dataSets[0].inputs);
  const browser = await launchChromium();
  const server = await serve({ folders: { "/": site, "/case": source.folder } });
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate((tensors) => firstResult(tensors), inputs);
    return server.requests.filter((path) => /\.(m?js|wasm)$/.test(path));
  } finally {
    await browser.close();
    await server.close();
  }
}

/** The code that Chromium really fetches to run each model on jit, from a Vite build on the built package. */
export async function size(cases: readonly FolderSource[]): Promise<Report> {
  const site = mkdtempSync(join(tmpdir(), "sardonyx-size-"));
  const results = [];
  try {
    await buildSite(site);
    for (const source of cases) {
      const files = (await scriptsFetched(site, source)).map((path) => {
        const code = readFileSync(join(site, path));
        return { path, bytes: code.length, gzippedBytes: gzipSync(code).length };
      });
      results.push({ name: source.name, gzippedBytes: files.reduce((sum, file) => sum + file.gzippedBytes, 0), files });
    }
  } finally {
    rmSync(site, { recursive: true });
  }
  const rows = results.map(({ name, files, gzippedBytes }) => [
    name,
    `${files.length}`,
    formatNumber(gzippedBytes / 1e3),
  ]);
  return { text: table(["Model", "Files", "Gzipped KB"], rows), results };
}
