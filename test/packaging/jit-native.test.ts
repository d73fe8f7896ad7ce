import { readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, inject, test } from "vitest";
import webpack from "webpack";
import { emptyProject, install } from "./support/project.ts";
import { run } from "./support/run.ts";

const node = (project: string, ...args: string[]) => run(project, process.execPath, ...args);
const choice = async (project: string, file = "choose.js") => JSON.parse(await node(project, file));

const NATIVE = { backend: "jit-native", digit: 3, remarks: availableParallelism() > 1 ? [] : expect.anything() };
const WITHOUT_KOFFI = { ...NATIVE, backend: "jit", reason: expect.stringContaining("npm install koffi") };

function filesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}

describe("the tarball alone, installed without scripts", () => {
  let project: string;
  beforeAll(async () => {
    project = await install(emptyProject("programs"), inject("tarball"));
  });

  test("takes under 15 MB", () => {
    const sizes = filesIn(join(project, "node_modules")).map((file) => statSync(file).size);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThan(15e6);
  });

  test("has auto take jit-native, with threads", async () => {
    expect(await choice(project)).toEqual(NATIVE);
  });

  test("has the command run and time a model on it", async () => {
    const sardonyx = async (...args: string[]) =>
      JSON.parse(await run(project, "npx", "--no-install", "sardonyx", ...args, "--json"));
    expect((await sardonyx("run")).backend).toBe("jit-native");
    const { results } = await sardonyx("bench", "--time", "0.01");
    expect(results.map(({ backend }) => backend).sort()).toEqual(["jit", "jit-native", "reference"]);
  });

  test.each(["node/backend-jit-native.self-check.js", "cjs/backend-jit-native.self-check.cjs"])(
    "passes the check in %s",
    async (script) => {
      const set = process.arch === "x64" ? "avx2" : "neon";
      expect(await node(project, `node_modules/sardonyx/dist/${script}`, set)).toBe(set);
    },
  );

  test("gives pages nothing of it", async () => {
    const stdin = { contents: 'import "sardonyx/jit"; export * from "sardonyx";', resolveDir: project };
    const [{ text }] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
    expect(text).toContain("loadModel");
    expect(text).not.toMatch(/koffi|vfmadd|reach outside its memory/);
  });

  test.each(["esm", "cjs"])("in a bundle for Node as %s, takes jit only away from koffi", async (format) => {
    const file = `bundled.${format === "cjs" ? "cjs" : "js"}`;
    const away = emptyProject();
    for (const folder of [project, away]) {
      const options = { bundle: true, platform: "node", format, outfile: join(folder, file), logLevel: "silent" };
      expect(buildSync({ entryPoints: [join(project, "choose.js")], ...options }).warnings).toEqual([]);
    }
    expect(await choice(project, file)).toEqual(NATIVE);
    expect(await choice(away, file)).toEqual(WITHOUT_KOFFI);
  });

  test("in webpack's bundle for Node, takes jit-native", async () => {
    const config = { context: project, entry: "./choose.js", target: "node", mode: "none" };
    const output = { path: join(project, "packed"), filename: "main.cjs", chunkFilename: "[id].cjs" };
    const stats = await promisify(webpack)({ ...config, output });
    expect(stats.compilation.errors.map(String)).toEqual([]);
    expect(await choice(project, "packed/main.cjs")).toEqual(NATIVE);
  });
});

test("without koffi, listBackends says why, and auto takes jit", async () => {
  const project = await install(emptyProject("programs"), "--omit=optional", inject("tarball"));
  expect(await choice(project)).toEqual(WITHOUT_KOFFI);
  await expect(node(project, "classify.js", "jit-native")).rejects.toThrow(/SardonyxError.*npm install koffi/);
});
