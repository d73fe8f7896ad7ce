// A page's `js` blocks are one program, which runs on the built package. `ts` blocks are fragments of source files.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { digitsModel } from "sardonyx/digits";
import { describe, expect, onTestFinished, test } from "vitest";
import { dataOf } from "../packages/core/test/support/models.ts";
import { root } from "../scripts/build/workspace.js";

const pages = ["README.md", "CONTRIBUTING.md", ...readdirSync(`${root}docs`).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md"),
);

/** Small models with the names and dims of those that the pages load. */
const FILES = {
  "model.onnx": digitsModel,
  "silero_vad.onnx": dataOf({
    inputs: { input: ["float32", [1, "samples"]], sr: ["int64", []], state: ["float32", [2, 1, 128]] },
    nodes: ["output = ReduceMean(input)", "stateN = Add(state, output)"],
    outputs: ["output", "stateN"],
  }).toONNX(),
  "decoder.onnx": dataOf({
    inputs: Object.fromEntries(["x", "past_key", "past_value"].map((name) => [name, ["float32", [1, 8, name, 64]]])),
    nodes: [
      ["present_key = Concat(past_key, x)", { axis: 2 }],
      ["present_value = Concat(past_value, x)", { axis: 2 }],
      "logits = Add(present_key, present_value)",
    ],
    outputs: ["logits", "present_key", "present_value"],
  }).toONNX(),
};

/** What the pages take for granted. */
const PRELUDE = `Object.assign(globalThis, await import("sardonyx"), {
  image: (await import("sardonyx/digits")).sampleDigit.data,
  frames: [new Float32Array(576)],
  signal: new AbortController().signal,
});`;
const IMPORT = /^import\b[^;]*;/gm;

/** Each block has a scope within that of the one before, so it may use a name or take it over. */
function programOf(blocks: string[]) {
  const imports = [...new Set(blocks.flatMap((block) => block.match(IMPORT) ?? []))];
  const bodies = blocks.map((block) => `{\n${block.replace(IMPORT, "")}`);
  return [...imports, PRELUDE, ...bodies, "}".repeat(blocks.length)].join("\n");
}

const blocksOf = (text: string) => Array.from(text.matchAll(/^```js\n(.*?)^```$/gms), ([, code]) => code);

function pageFolder() {
  mkdirSync(`${root}test/.cache`, { recursive: true });
  const folder = mkdtempSync(`${root}test/.cache/docs-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the guide's example backend passes the conformance suite where it does not refuse", async () => {
  const [code] = blocksOf(readFileSync(`${root}docs/writing-a-backend.md`, "utf8"));
  const file = join(pageFolder(), "tiny.mjs");
  // The suite runs on core's sources, whose public entry the package re-exports.
  writeFileSync(file, code.replace('"sardonyx"', '"@sardonyx/core"'));
  const options = [
    "generated",
    "--filter",
    "Unary|Activation",
    "--seeds",
    "40",
    "--import",
    file,
    "--backend",
    "tiny",
    "--quiet",
  ];
  const args = [...process.execArgv, `${root}packages/conformance/src/main.ts`, ...options];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout).toMatch(
    /^[1-9]\d* passed, \d+ refused, 0 wrong, 0 crashed/m,
  );
});

describe.each(pages)("%s", (page) => {
  const text = readFileSync(root + page, "utf8");
  const blocks = blocksOf(text);

  test.runIf(blocks.length > 0)("has code that runs", async () => {
    const folder = pageFolder();
    for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes);
    writeFileSync(join(folder, "page.mjs"), programOf(blocks));
    await expect(promisify(execFile)(process.execPath, ["page.mjs"], { cwd: folder })).resolves.toBeDefined();
  });

  test("links only to files that exist", () => {
    const prose = text.replace(/^```.*?^```$|`[^`\n]*`/gms, "");
    const targets = Array.from(prose.matchAll(/\]\((?!https?:)([^)#]+)/g), ([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });
});
