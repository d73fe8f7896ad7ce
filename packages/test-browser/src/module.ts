import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { build, defaultClientConditions } from "vite";
import { launchChromium } from "./chromium.ts";
import { type ServerOptions, serve } from "./server.ts";

export interface ModuleOptions extends ServerOptions {
  /** Chromium's flags, in place of the usual ones. */
  readonly flags?: readonly string[];
}

type Functions<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: never) => unknown ? Module[Name] : never;
};

/** A module that is loaded in a page. */
export interface BrowserModule<Module> {
  /** Calls an exported function in the page. Arguments and results may hold JSON, bigints and typed arrays. */
  call<Name extends keyof Module & string>(
    name: Name,
    ...args: Parameters<Functions<Module>[Name]>
  ): Promise<Awaited<ReturnType<Functions<Module>[Name]>>>;
  readonly page: Page;
  /** The path of every request that the page and its workers have made. */
  readonly requests: readonly string[];
  close(): Promise<void>;
}

/** Bundles a module with the workspace's sources and its workers, beside an empty page. */
async function bundle(entry: URL, outDir: string): Promise<void> {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "error",
    resolve: { conditions: ["sardonyx-source", ...defaultClientConditions] },
    worker: { format: "es" },
    build: {
      outDir,
      target: "esnext",
      minify: false,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: fileURLToPath(entry),
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "module.js" },
      },
    },
  });
  await writeFile(join(outDir, "index.html"), '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">');
}

/**
 * Loads a TypeScript module in Chromium:
 *
 *     const browser = await openModule<typeof import("./page.ts")>(new URL("./page.ts", import.meta.url));
 *     expect(await browser.call("add", 1, 2)).toBe(3);
 *     await browser.close();
 */
export async function openModule<Module>(entry: URL, options: ModuleOptions = {}): Promise<BrowserModule<Module>> {
  const site = await mkdtemp(join(tmpdir(), "sardonyx-page-"));
  const cleanups = [(): Promise<void> => rm(site, { recursive: true })];
  async function close(): Promise<void> {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  }
  try {
    await bundle(entry, site);
    const server = await serve({ ...options, folders: { "/": site, ...options.folders } });
    cleanups.push(server.close);
    const browser = await launchChromium(options.flags);
    cleanups.push(() => browser.close());
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error("In the page:", error));
    await page.goto(server.url);
    // As text, because a test runner rewrites the `import` expressions of functions.
    const module = await page.evaluateHandle<Record<string, (...args: unknown[]) => never>>('import("/module.js")');
    return {
      call: (name, ...args) =>
        module.evaluate((exports, call) => exports[call.name](...call.args), {
          name: `${name}`,
          args: args as unknown[],
        }),
      page,
      requests: server.requests,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
