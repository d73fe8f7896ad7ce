import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium, serve } from "@sardonyx/test-browser";
import { build } from "vite";

/** A process or a browser that runs probes/pipelines.js, on onnxruntime or switched to Sardonyx. */
export interface Host {
  /** What `load` must be told of this place. */
  readonly setting: { readonly models: string; readonly wasmPaths?: object };
  call<Result>(name: "load" | "time", argument?: object): Promise<Result>;
  /** The gzipped size of all the code that has been fetched, that of transformers.js included. */
  codeBytes(): number | undefined;
  close(): Promise<void>;
}

const probe = (name: string): string => fileURLToPath(new URL(`../probes/${name}`, import.meta.url));

export async function inNode(models: string, isSwitched: boolean): Promise<Host> {
  const execArgv = isSwitched ? ["--import", import.meta.resolve("sardonyx/onnxruntime/register")] : [];
  const child = fork(probe("pipelines-in-node.js"), { execArgv });
  const exited = once(child, "exit");
  const reply = async <Result>(): Promise<Result> => {
    const message = await Promise.race([once(child, "message"), exited.then(() => undefined)]);
    if (message === undefined) throw new Error("The process of transformers.js has failed.");
    return message[0];
  };
  await reply();
  return {
    setting: { models },
    call(name, argument) {
      child.send([name, argument]);
      return reply();
    },
    codeBytes: () => undefined,
    async close() {
      child.kill();
      await exited;
    },
  };
}

export async function inChromium(models: string, isSwitched: boolean): Promise<Host> {
  const site = mkdtempSync(join(tmpdir(), "sardonyx-transformers-"));
  const rolldownOptions = { input: probe("pipelines-in-page.js"), output: { entryFileNames: "page.js" } };
  await build({
    configFile: false,
    logLevel: "error",
    root: fileURLToPath(new URL("../..", import.meta.url)),
    resolve: { alias: isSwitched ? { "onnxruntime-web": "sardonyx/onnxruntime" } : {}, dedupe: ["sardonyx"] },
    build: { outDir: site, rolldownOptions },
  });
  writeFileSync(join(site, "index.html"), '<!doctype html><script type="module" src="page.js"></script>');
  const engine = dirname(createRequire(import.meta.url).resolve("onnxruntime-web"));
  const server = await serve({ folders: { "/": site, "/models": models, "/engine": engine }, isolated: true });
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(server.url);
  const stem = `${server.url}engine/ort-wasm-simd-threaded.asyncify`;
  const fileOf = (path: string): string =>
    path.startsWith("/engine/") ? join(engine, path.slice("/engine".length)) : join(site, path);
  return {
    setting: { models: "/models/", ...(!isSwitched && { wasmPaths: { mjs: `${stem}.mjs`, wasm: `${stem}.wasm` } }) },
    call: (name, argument) => page.evaluate(`calls.${name}(${JSON.stringify(argument)})`),
    codeBytes: () =>
      [...new Set(server.requests)]
        .filter((path) => /\.(m?js|wasm)$/.test(path))
        .reduce((sum, path) => sum + gzipSync(readFileSync(fileOf(path))).length, 0),
    async close() {
      await browser.close();
      await server.close();
      rmSync(site, { recursive: true });
    },
  };
}
