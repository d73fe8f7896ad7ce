import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { hasChromium, launchChromium, serve } from "@sardonyx/test-browser";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { emptyProject, install, webEngine } from "./support/project.ts";

const STRICT_POLICY = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

async function serveStrictly(folder: string) {
  const server = await serve({ folders: { "/": folder }, headers: STRICT_POLICY });
  onTestFinished(server.close);
  return server.url;
}

function withPage(project: string, outDir: string) {
  copyFileSync(join(project, "index.html"), join(outDir, "index.html"));
  return outDir;
}

/** Each gives the address of the project's site. Only esbuild has a setting that is about this package. */
const tools = {
  async "Vite's dev server"(root: string) {
    const server = await vite.createServer({
      root,
      configFile: false,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    onTestFinished(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  },
  async "Vite's build"(root: string) {
    await vite.build({ root, configFile: false, logLevel: "error" });
    return serveStrictly(join(root, "dist"));
  },
  async webpack(context: string) {
    const path = join(context, "webpack");
    const output = { path, module: true, filename: "[name].js" };
    const stats = await promisify(webpack)({
      context,
      mode: "production",
      entry: "./main.js",
      output,
      experiments: { outputModule: true },
      // Minifying takes most of webpack's time, and Vite's build tries minified code.
      optimization: { minimize: false },
      performance: false,
    });
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
    expect([...errors, ...warnings].map(({ message }) => message)).toEqual([]);
    return serveStrictly(withPage(context, path));
  },
  async esbuild(absWorkingDir: string) {
    const outdir = join(absWorkingDir, "esbuild");
    // esbuild follows no worker's URL. The script for "reference" is left out, to try the error.
    const entryPoints = ["main.js", "worker.js", "node_modules/sardonyx/dist/browser/backend-jit.worker.js"];
    const { warnings } = await esbuild.build({
      absWorkingDir,
      entryPoints,
      entryNames: "[name]",
      outdir,
      bundle: true,
      format: "esm",
    });
    expect(warnings).toEqual([]);
    return serveStrictly(withPage(absWorkingDir, outdir));
  },
  async "no bundler"(project: string) {
    const site = emptyProject("site");
    for (const file of ["main.js", "worker.js", "classify.js"]) {
      const code = readFileSync(join(site, file), "utf8");
      writeFileSync(
        join(site, file),
        code.replace(/"sardonyx(?:\/(\w+))?"/g, (_, entry = "index") => `"/lib/${entry}.js"`),
      );
    }
    const folders = { "/": site, "/lib": join(project, "node_modules/sardonyx/dist/browser") };
    const server = await serve({ folders, headers: STRICT_POLICY });
    onTestFinished(server.close);
    return server.url;
  },
};

test("a page carries the builder only if it builds", async () => {
  const resolveDir = await install(emptyProject("site"), inject("tarball"));
  const hasBuilder = async (names: string) => {
    const stdin = { contents: `import "sardonyx/jit"; export { ${names} } from "sardonyx";`, resolveDir };
    const { outputFiles } = await esbuild.build({ stdin, bundle: true, format: "esm", write: false });
    return ["withNameScope", "already taken in this graph"].map((text) => outputFiles[0].text.includes(text));
  };
  expect(await hasBuilder("loadModel, makeModelDataFromONNX")).toEqual([false, false]);
  expect(await hasBuilder("buildGraph")).toEqual([true, true]);
});

describe.runIf(hasChromium)("in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let withoutEngine: string;
  let withEngine: string;
  beforeAll(async () => {
    browser = await launchChromium();
    withoutEngine = await install(emptyProject("site"), inject("tarball"));
    withEngine = await install(emptyProject("site"), inject("tarball"), webEngine);
    appendFileSync(join(withEngine, "main.js"), 'import "sardonyx/wasm";\nimport "sardonyx/webgpu";\n');
  });
  afterAll(() => browser.close());

  async function open(url: string) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    page.on("pageerror", (error) => console.error(error));
    await page.goto(url);
    return page;
  }

  test.each(Object.keys(tools))("with %s, jit runs in the page and in a worker", async (tool) => {
    const page = await open(await tools[tool](withoutEngine));
    expect(await page.evaluate('classify("jit")')).toBe(3);
    expect(await page.evaluate("classifyInWorker()")).toBe(3);
    // Its kernels load by dynamic import.
    expect(await page.evaluate('classify("reference")')).toBe(3);
    await expect(page.evaluate('classify("wasm")')).rejects.toThrow('import "sardonyx/wasm"');

    expect(await page.evaluate('classify("jit", true)')).toBe(3);
    expect(await page.evaluate('classify("auto", true)')).toBe(3);
    const onReference = page.evaluate('classify("reference", true)');
    if (tool === "esbuild") await expect(onReference).rejects.toThrow("core.worker.js as an entry point");
    else expect(await onReference).toBe(3);
  });

  test.each(["Vite's dev server", "Vite's build", "webpack"])("with %s, wasm and webgpu run", async (tool) => {
    const page = await open(await tools[tool](withEngine));
    expect(await page.evaluate('classify("wasm")')).toBe(3);
    expect(await page.evaluate('classify("wasm", true)')).toBe(3);
    expect(await page.evaluate('classify("webgpu")')).toBe(3);
  });
});
