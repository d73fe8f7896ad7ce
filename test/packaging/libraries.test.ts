// Unmodified libraries, switched by the lines of docs/from-onnxruntime.md, give what they give on onnxruntime.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { dataFolder } from "@sardonyx/conformance/node";
import { hasChromium, launchChromium, serve } from "@sardonyx/test-browser";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import wavefile from "wavefile";
import webpack from "webpack";
import { NEXT_PACKAGES, startNext } from "./support/next.ts";
import { emptyProject, install, nativeEngine, webEngine } from "./support/project.ts";
import { run } from "./support/run.ts";
import { writeSmallModels } from "./support/small-models.ts";

const LIBRARIES = ["@huggingface/transformers@4.3.2", "@ricky0123/vad-web@0.0.31", "kokoro-js@1.2.1"];
const alias = { "onnxruntime-web": "sardonyx/onnxruntime" };
const REGISTER = ["--import", "sardonyx/onnxruntime/register"];
/** Node 20 and Node 24 have different hooks. */
const nodes = [process.execPath, process.env.OTHER_NODE].filter(Boolean);

const speechFile = join(dataFolder, "samples/speech_noisy.wav");
const hasSpeech = existsSync(speechFile);

let project: string;
const expected = {};

const inNode = async (node: string, ...args: string[]) =>
  JSON.parse((await run(project, node, ...args)).split("\n").at(-1));

/** Matches the same structure, with each number close. */
function near(value) {
  if (typeof value === "number") return expect.closeTo(value, 4);
  if (typeof value !== "object") return value;
  return Array.isArray(value)
    ? value.map(near)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item)]));
}

function expectTasks(found) {
  expect(found).toEqual({ ...near(expected.tasks), engines: ["common", "sardonyx"] });
}

beforeAll(async () => {
  project = emptyProject("site", "next", "libraries");
  // Each library would otherwise bring its own copy of each engine, of over 100 MB.
  const overrides = Object.fromEntries([nativeEngine, webEngine].map((engine) => engine.split("@")));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module", overrides }));
  await install(project, inject("tarball"), ...LIBRARIES, ...NEXT_PACKAGES);
  writeSmallModels(join(project, "public/models"));
  for (const file of ["silero_vad_legacy.onnx", "silero_vad_v5.onnx", "vad.worklet.bundle.min.js"])
    cpSync(join(project, "node_modules/@ricky0123/vad-web/dist", file), join(project, "public", file));
  if (hasSpeech)
    writeFileSync(join(project, "public/speech.pcm"), new wavefile.WaveFile(readFileSync(speechFile)).data.samples);
  for (const program of ["tasks", "voice", ...(hasSpeech ? ["speech"] : [])])
    expected[program] = (await inNode(process.execPath, "in-node.js", program)).result;
});

test("onnxruntime's answers are worth comparing with", () => {
  const { engines, text, speech, objects } = expected.tasks;
  expect(engines).toEqual(["common", "node"]);
  expect(new Set(text[0].generated_text.split(" ")).size).toBeGreaterThan(5);
  expect(new Set(speech.text.split(" ")).size).toBeGreaterThan(2);
  expect(objects.length).toBeGreaterThan(1);
  expect(Math.max(...expected.voice)).toBeGreaterThan(0.5);
  if (hasSpeech) expect(expected.speech.length).toBeGreaterThan(1);
});

describe.each(nodes)("with --import on %s", (node) => {
  async function switched(program: string) {
    const { result, hasNativeEngine } = await inNode(
      node,
      ...REGISTER,
      "--import",
      "./no-engines.js",
      "in-node.js",
      program,
    );
    expect(hasNativeEngine).toBe(false);
    return result;
  }

  test("transformers.js runs its four tasks", async () => {
    expectTasks(await switched("tasks"));
  });

  test("kokoro-js speaks", async () => {
    expect(await switched("voice")).toEqual(near(expected.voice));
  });

  test.runIf(hasSpeech)("vad-web finds the same speech", async () => {
    expect(await switched("speech")).toEqual(expected.speech);
  });

  test("every entry is switched, by import and by require, and Sardonyx's own backends keep their engines", async () => {
    expect(await inNode(node, ...REGISTER, "entries.js")).toEqual({ unswitched: [], "cpu-native": 3, wasm: 3 });
  });
});

async function serveSite(folder: string) {
  cpSync(join(project, "public"), folder, { recursive: true });
  if (!existsSync(join(folder, "index.html"))) cpSync(join(project, "index.html"), join(folder, "index.html"));
  const server = await serve({ folders: { "/": folder }, isolated: true });
  onTestFinished(server.close);
  return { url: server.url, folder };
}

/** Each gives the address of the site, and the folder of what it built. */
const tools = {
  async "Vite's dev server"() {
    const config = { root: project, configFile: false, logLevel: "error", resolve: { alias } };
    const server = await vite.createServer({ ...config, appType: "mpa", server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    return { url: (await server.listen()).resolvedUrls.local[0], folder: join(project, "node_modules/.vite") };
  },
  async "Vite's build"() {
    await vite.build({ root: project, configFile: false, logLevel: "error", resolve: { alias } });
    return serveSite(join(project, "dist"));
  },
  async webpack() {
    const path = join(project, "webpack");
    const stats = await promisify(webpack)({
      context: project,
      mode: "production",
      entry: "./main.js",
      output: { path },
      optimization: { minimize: false },
      resolve: { alias },
    });
    expect(stats.toJson({ all: false, errors: true }).errors).toEqual([]);
    return serveSite(path);
  },
  async esbuild() {
    const outdir = join(project, "esbuild");
    await esbuild.build({
      absWorkingDir: project,
      entryPoints: ["main.js"],
      outdir,
      bundle: true,
      format: "esm",
      alias,
    });
    return serveSite(outdir);
  },
  async "Next.js"() {
    const resolveAlias = { "onnxruntime-web": "sardonyx/onnxruntime", "onnxruntime-web/*": "sardonyx/onnxruntime" };
    const config = { turbopack: { resolveAlias }, serverExternalPackages: ["sardonyx"] };
    writeFileSync(join(project, "next.config.js"), `export default ${JSON.stringify(config)};`);
    const url = await startNext(project);
    // That a worker starts on the server, once the package is external, needs no build of its own.
    const response = await fetch(`${url}classify`, { method: "POST", body: '{ "backend": "jit", "worker": true }' });
    expect(await response.json()).toBe(3);
    return { url, folder: join(project, ".next/static") };
  },
};

describe.runIf(hasChromium)("in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(url: string) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => console.error(error));
    // If the switch failed, transformers.js would turn to a CDN.
    await page.route(
      (target) => target.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await page.goto(url);
    await page.waitForFunction("globalThis.page");
    return { page, requests };
  }

  test.each(Object.keys(tools))("with %s, the libraries run, and no engine is bundled or fetched", async (tool) => {
    const { url, folder } = await tools[tool]();
    const { page, requests } = await open(url);
    expectTasks(await page.evaluate("page.tasks()"));
    if (hasSpeech) expect(await page.evaluate("page.speech()")).toEqual(expected.speech);
    const files = readdirSync(folder, { recursive: true });
    expect([...requests, ...files].filter((name) => /\.wasm|ort-wasm|ort\.\w+\./.test(name))).toEqual([]);
  });

  test.runIf(hasSpeech)("vad-web scores a microphone's frames as it does on onnxruntime", async () => {
    const { page } = await open((await tools.esbuild()).url);
    const heard = await page.evaluate("page.listen(80)");
    writeFileSync(join(project, "frames.json"), JSON.stringify(heard.map(({ frame }) => frame)));
    const { result } = await inNode(process.execPath, "in-node.js", "frames");
    expect(Math.max(...result)).toBeGreaterThan(0.9);
    expect(heard.map(({ isSpeech }) => isSpeech)).toEqual(near(result));
  });

  test("env.wasm.proxy starts a worker, and auto does not take the alias for an engine", async () => {
    await vite.build({ root: join(project, "proxy"), configFile: false, logLevel: "error", resolve: { alias } });
    const { page } = await open((await serveSite(join(project, "proxy/dist"))).url);
    expect(await page.evaluate("page.classify()")).toBe(3);
    expect(page.workers().filter((worker) => worker.url().includes("backend-jit.worker"))).toHaveLength(1);
    expect(await page.evaluate("page.whyNot()")).toEqual(Array(2).fill(expect.stringContaining("is an alias")));
  });
});
