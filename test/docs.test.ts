// A page's `js` blocks are one program, which runs on the built package. Its `ts` blocks need a browser or a GPU, and are
// only type-checked with it. A block that starts with a file's path in a comment is quoted from that file.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { root } from "../scripts/build/workspace.js";
import { blocksOf, excerptsOf, programOf } from "./docs/programs.ts";
import { FILES, PRINTED, TYPED } from "./docs/stand-ins.ts";

const manual = readdirSync(`${root}docs`, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", ...manual.map((path) => `docs/${path.replaceAll("\\", "/")}`)];

/** The pages whose `ts` blocks use names that only the browsers' build has. */
const FOR_BROWSERS = ["docs/webgpu.md"];
const STRICT = { strict: true, noEmit: true, skipLibCheck: true, target: "es2023", types: ["node"] };
/** JavaScript has no way to give a parameter's type. */
const UNTYPED_PARAMETER = /^.*error TS70(06|19|31):.*\n/gm;

function pageFolder() {
  mkdirSync(`${root}test/.cache`, { recursive: true });
  const folder = mkdtempSync(`${root}test/.cache/docs-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function typeErrorsIn(folder: string, program: string, isForBrowsers = false) {
  const compilerOptions = { ...STRICT, module: isForBrowsers ? "preserve" : "nodenext" };
  writeFileSync(join(folder, "page.mts"), program);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["page.mts"] }));
  const tsc = `${root}node_modules/typescript/bin/tsc`;
  const { stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  return stdout.replace(UNTYPED_PARAMETER, "") + stderr;
}

test("a misuse in an example fails the type check, at its line in the page", () => {
  const blocks = blocksOf('# Title\n\n```js\nawait loadModel("model.onnx", { dim: {} });\n```\n', "js");
  expect(typeErrorsIn(pageFolder(), programOf(blocks, { standsAlone: false }))).toMatch(/^page.mts\(4,.*'dim'/s);
});

test("the guide's example backend passes the conformance suite where it does not refuse", async () => {
  const [{ code }] = blocksOf(readFileSync(`${root}docs/writing-a-backend.md`, "utf8"), "js");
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

const withoutCode = (text: string) => text.replace(/^```.*?^```$|`[^`\n]*`/gms, "");
const anchorsOf = (text: string) =>
  Array.from(text.replace(/^```.*?^```$/gms, "").matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

describe.each(pages)("%s", (page) => {
  const text = readFileSync(root + page, "utf8");
  const isGuide = page.startsWith("docs/guides/");
  const options = { standsAlone: isGuide || page === "README.md" };

  test.runIf(blocksOf(text, "js", "ts").length > 0)("has code that runs and type-checks", () => {
    const folder = pageFolder();
    for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes);
    writeFileSync(join(folder, "page.mjs"), programOf(blocksOf(text, "js"), options));
    const { status, stdout, stderr } = spawnSync(process.execPath, ["page.mjs"], {
      cwd: folder,
      input: TYPED,
      encoding: "utf8",
      timeout: 170_000,
    });
    expect(status, stderr).toBe(0);
    if (isGuide) expect(stdout).toBe(PRINTED[page]);
    // After the run, which may have written a module that the page goes on to import.
    expect(typeErrorsIn(folder, programOf(blocksOf(text, "js", "ts"), options), FOR_BROWSERS.includes(page))).toBe("");
  });

  test.for(excerptsOf(text))("quotes $path as it is", ({ path, code }) => {
    const unindented = (lines: string) => lines.replace(/^ +/gm, "");
    expect(unindented(readFileSync(root + path, "utf8"))).toContain(unindented(code));
  });

  test("links only to files and headings that exist", () => {
    const links = Array.from(withoutCode(text).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g));
    const broken = links.filter(([, file, anchor]) => {
      const path = file ? join(root, dirname(page), file) : root + page;
      return !existsSync(path) || (anchor !== undefined && !anchorsOf(readFileSync(path, "utf8")).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
