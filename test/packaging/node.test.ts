import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { readManifest, root } from "../../scripts/build/workspace.js";
import { background } from "./support/background.ts";
import { emptyProject, install, installFromGit, webEngine } from "./support/project.ts";
import { capture, run } from "./support/run.ts";

const classify = (project: string, ...args: string[]) => run(project, process.execPath, ...args);

function typeCheck(project: string, module: string, resolution: string, files = ["typed.ts"]) {
  const options = ["--noEmit", "--declaration", "--strict", "--skipLibCheck", "false", "--target", "es2022"];
  const tsc = join(root, "node_modules/.bin/tsc");
  return run(project, tsc, ...options, "--module", module, "--moduleResolution", resolution, ...files);
}

describe("the tarball, with no engine", () => {
  let project: string;
  beforeAll(async () => {
    project = await install(emptyProject("programs"), inject("tarball"));
  });

  test("installs no engine", () => {
    expect(readdirSync(join(project, "node_modules")).filter((name) => name.startsWith("onnxruntime"))).toEqual([]);
  });

  test.each(["jit", "jit-native", "reference", "auto"])(
    "runs a model on %s by import and by require",
    async (backend) => {
      expect(await classify(project, "classify.js", backend)).toBe("3");
      expect(await classify(project, "classify.cjs", backend)).toBe("3");
    },
  );

  test.each([
    ["jit", "true"],
    ["jit-native", "true"],
    ["reference", '"process"'],
    ["auto", "true"],
  ])("runs a model on %s with worker: %s, and exits without disposing of it", async (backend, worker) => {
    expect(await classify(project, "classify.js", backend, worker)).toBe("3");
  });

  test.each([
    ["wasm", "onnxruntime-web"],
    ["cpu-native", "onnxruntime-node"],
    ["webgpu", "onnxruntime-node"],
    ["gpujs", "gpu.js"],
    ["tfjs", "@tensorflow/tfjs-core"],
  ])("answers a request for %s with what to install", async (backend, engine) => {
    await expect(classify(project, "classify.js", backend)).rejects.toThrow(
      new RegExp(`SardonyxError.*install.*${engine}`, "i"),
    );
  });

  test.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("type-checks with the module %s and the resolution %s", async (module, resolution) => {
    await run(project, "npx", "--no-install", "sardonyx", "types", "--save", "digits.ts");
    const [, example] = /^```js\n(.*?)^```$/ms.exec(readFileSync(join(root, "README.md"), "utf8"));
    writeFileSync(join(project, "readme.ts"), example);
    expect(await typeCheck(project, module, resolution, ["typed.ts", "helpful.ts", "readme.ts"])).toBe("");
  });

  test("gives import and require one copy, with one set of types", async () => {
    expect(await classify(project, "one-copy.cjs")).toBe("true");
    const mixed =
      'import type { Model } from "sardonyx"; import { load } from "./required.cjs"; export const model: Model = await load();';
    writeFileSync(join(project, "mixed.ts"), mixed);
    expect(await typeCheck(project, "node16", "node16", ["mixed.ts"])).toBe("");
  });

  test("has no script that npm would run, or warn of, as it installs", async () => {
    const { scripts } = readManifest(join(project, "node_modules/sardonyx"));
    expect(Object.keys(scripts).filter((name) => /^((pre|post)?install|prepare)$/.test(name))).toEqual([]);
    expect(
      (await capture(emptyProject(), "npm", "install", "--omit=optional", "--no-audit", inject("tarball"))).stderr,
    ).toBe("");
  });

  test.each(["true", '"process"'])("runs with worker: %s under node --watch", async (worker) => {
    const until = background(project, process.execPath, ["--watch", "classify.js", "jit", worker]);
    expect(await until((printed) => /(Completed|Failed) running/.test(printed) && printed)).toMatch(/^3$/m);
  });

  test("reads a picture with the decoder that it ships, whose licences come too", async () => {
    const picture = join(root, "packages/cli/test/pictures/lossy.webp");
    const { outputs } = JSON.parse(await run(project, "npx", "--no-install", "sardonyx", "run", picture, "--json"));
    expect(outputs.probabilities.dims).toEqual([1, 10]);
    const notices = readFileSync(join(project, "node_modules/sardonyx/dist/node/THIRD-PARTY-NOTICES.txt"), "utf8");
    expect(notices).toMatch(/ImageMagick License.*jpeg-turbo.*webp/s);
  });

  test("runs from a server bundle, away from node_modules", async () => {
    const elsewhere = emptyProject();
    const entryPoints = [join(project, "classify.js")];
    buildSync({ entryPoints, bundle: true, platform: "node", format: "esm", outdir: elsewhere, logLevel: "error" });
    expect(await classify(elsewhere, "classify.js", "jit")).toBe("3");
    await expect(classify(elsewhere, "classify.js", "jit", "true")).rejects.toThrow(
      'leave the package "sardonyx" external',
    );
  });
});

test.each([
  ["the tarball", (project: string) => install(project, inject("tarball"))],
  ["a git URL", installFromGit],
])(
  "from %s the command runs, and with an engine beside it, a model runs and the types check",
  async (_, installPackage) => {
    const project = await installPackage(emptyProject("programs"));
    const { top } = JSON.parse(await run(project, "npx", "--no-install", "sardonyx", "run", "--json"));
    expect(top.probabilities[0][0].class).toBe(3);
    await install(project, webEngine);
    expect(await classify(project, "classify.js", "wasm")).toBe("3");
    expect(await classify(project, "classify.js", "wasm", "true")).toBe("3");
    expect(await classify(project, "classify.js", "jit")).toBe("3");
    expect(await typeCheck(project, "nodenext", "nodenext")).toBe("");
  },
);
