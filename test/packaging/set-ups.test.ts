// The tools of docs/set-ups.md that are not in the workspace.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { NEXT_PACKAGES, startNext } from "./support/next.ts";
import { emptyProject, install, nativeEngine } from "./support/project.ts";
import { run } from "./support/run.ts";

describe("with onnxruntime-node beside it", () => {
  let project: string;
  const node = (...args: string[]) => run(project, process.execPath, ...args);
  beforeAll(async () => {
    const tools = ["jest@30.5.2", "typescript@5.9.3", "bun@1.5.0", "deno@2.9.6"];
    project = await install(emptyProject("programs"), inject("tarball"), nativeEngine, ...tools);
  });

  test.each([
    ["classify.test.cjs", []],
    ["classify.test.mjs", ["--experimental-vm-modules"]],
  ])("Jest passes %s", async (file, flags) => {
    const report = await node(...flags, "node_modules/jest/bin/jest.js", "--json", "--no-cache", "--testRegex", file);
    expect(JSON.parse(report)).toMatchObject({ numPassedTests: 8, numFailedTests: 0 });
  });

  test.each([
    ["cjs", "classify.cjs"],
    ["esm", "classify.js"],
  ])("esbuild bundles it for Node as %s, and leaves native code in node_modules", async (format, file) => {
    const [beside, away] = [project, emptyProject()].map((folder) => join(folder, `bundled-${file}`));
    for (const outfile of [beside, away]) {
      const options = { bundle: true, platform: "node", format, outfile, logLevel: "silent" };
      expect(buildSync({ entryPoints: [join(project, file)], ...options }).warnings).toEqual([]);
    }
    expect(await node(beside, "cpu-native")).toBe("3");
    expect(await node(away, "auto")).toBe("3");
    await expect(node(away, "cpu-native")).rejects.toThrow("npm install onnxruntime-node");
    await expect(node(beside, "jit", "true")).rejects.toThrow('leave the package "sardonyx" external');
  });

  /** Their install scripts would only put the program in place. */
  function programOf(scope: string, path: string) {
    const folder = join(project, "node_modules", scope);
    const builds = readdirSync(folder).filter((name) => !/musl|android/.test(name));
    return builds.map((name) => join(folder, name, path)).find(existsSync);
  }

  test.each([
    ["Bun", "@oven", "bin/bun", ["--no-install"]],
    ["Deno", "@deno", "deno", ["run", "--allow-all", "--cached-only"]],
  ])("%s runs a model, also in a worker", async (_, scope, path, flags) => {
    const runtime = (...args: string[]) => run(project, programOf(scope, path), ...flags, ...args);
    for (const backend of ["auto", "jit", "jit-native", "cpu-native"])
      expect(await runtime("classify.js", backend)).toBe("3");
    for (const backend of ["auto", "jit", "jit-native"])
      expect(await runtime("classify.js", backend, "true")).toBe("3");
    expect(JSON.parse(await runtime("choose.js"))).toMatchObject({ backend: "jit-native", digit: 3 });
    expect(await runtime("one-copy.cjs")).toBe("true");
  });

  test.each([
    ["commonjs", "node10"],
    ["node16", "node16"],
  ])("TypeScript 5 finds the types with the module %s", async (module, resolution) => {
    const options = ["--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--module", module];
    const args = ["node_modules/typescript/bin/tsc", ...options, "--moduleResolution", resolution, "required.cts"];
    expect(await node(...args)).toBe("");
  });

  test("an editor offers the backends' names, and the keys of the one that is named", () => {
    const ts = createRequire(join(project, "package.json"))("typescript");
    const file = join(project, "edited.ts");
    const lines = ['{ backend: "|" }', '{ backend: "jit", config: { | } }', '{ backend: "cpu-native", config: { | } }'];
    const marked = `import { loadModel } from "sardonyx";${lines.map((line) => `loadModel("a.onnx", ${line});`).join("")}`;
    writeFileSync(file, marked.replaceAll("|", ""));
    const service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getScriptFileNames: () => [file],
      getScriptVersion: () => "1",
      getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(readFileSync(path, "utf8")),
    });
    const [names, jit, native] = Array.from(marked.matchAll(/\|/g), ({ index }, earlier) =>
      service.getCompletionsAtPosition(file, index - earlier).entries.map(({ name }) => name),
    );
    expect(names).toEqual(expect.arrayContaining(["auto", "jit", "cpu-native", "reference"]));
    expect(jit.sort()).toEqual(["padding", "profile", "relaxedSimd", "threads", "winograd"]);
    expect(native).toContain("exactInt8");
  });
});

test("Next.js bundles it for the server, and an error there names its cause and remedy", async () => {
  const project = await install(emptyProject("next"), inject("tarball"), ...NEXT_PACKAGES);
  writeFileSync(join(project, "main.js"), 'import "sardonyx/jit";');
  const url = await startNext(project);
  const classify = async (options) =>
    (await fetch(`${url}classify`, { method: "POST", body: JSON.stringify(options) })).json();
  expect(await classify({})).toBe(3);
  expect(await classify({ backend: "jit-native" })).toBe(3);
  expect(await classify({ backend: "jit", worker: true })).toMatch(/^SardonyxError.*bundled.*serverExternalPackages/);
  expect(await classify({ backend: "cpu-native" })).toMatch(
    /^SardonyxError.*npm install onnxruntime-node.*Cannot find/,
  );
  expect(await classify({ backend: "wasm" })).toMatch(/^SardonyxError.*npm install onnxruntime-web.*Cannot find/);
  expect(await classify({ backend: "tfjs" })).toMatch(/^SardonyxError.*install.*@tensorflow\/tfjs-core/i);
});
