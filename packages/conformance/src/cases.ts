import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { range } from "@sardonyx/core/kit";
import { DEFAULT_SEEDS, generateCase, generatedKinds, generatedName } from "./generate/index.ts";
import { type CaseFiles, parseCase, type TestCase } from "./test-case.ts";

/** Where a case comes from, in a form that can be sent to another process. */
export type CaseSource = FolderSource | { readonly name: string; readonly kind: string; readonly seed: number };

export interface FolderSource {
  readonly name: string;
  readonly folder: string;
}

export const repository: string = fileURLToPath(new URL("../../..", import.meta.url));
/** Holds onnx-tests.tar.gz, the archive of the newest node cases, and models/. */
export const dataFolder: string = process.env.SARDONYX_TEST_DATA ?? resolve(repository, "../shared");

/** The node cases of the ONNX release that core follows. They overrule those of the older suite `node`. */
export const newestNodeSuite = "node-1.24";
export const onnxSuites: readonly string[] = [
  newestNodeSuite,
  "node",
  "simple",
  "pytorch-converted",
  "pytorch-operator",
];
export const allSuites: readonly string[] = [...onnxSuites, "models", "generated"];

/** The folder that the archive of the same name holds, unpacked on first use. */
function unpacked(name: string): string | undefined {
  const cache = join(repository, ".cache");
  const folder = join(cache, name);
  const archive = join(dataFolder, `${name}.tar.gz`);
  if (existsSync(folder)) return folder;
  if (!existsSync(archive)) return undefined;
  mkdirSync(cache, { recursive: true });
  // Moved into place only when whole, so that an interrupted run leaves no part of a suite behind.
  const staging = mkdtempSync(join(cache, "unpacking-"));
  try {
    execFileSync("tar", ["-xzf", archive, "-C", staging]);
    if (!existsSync(folder)) renameSync(join(staging, name), folder);
  } finally {
    rmSync(staging, { recursive: true });
  }
  return folder;
}

export function suiteFolder(suite: string): string | undefined {
  if (suite === newestNodeSuite) return unpacked(suite);
  const parent = onnxSuites.includes(suite) ? unpacked("onnx-tests") : dataFolder;
  return parent && join(parent, suite);
}

/** The case in `folder`, or else those in the folders directly inside it. */
export function findCases(folder: string): FolderSource[] {
  const root = resolve(folder);
  const isCase = (path: string): boolean => existsSync(join(path, "model.onnx"));
  if (isCase(root)) return [{ name: basename(root), folder: root }];
  return readdirSync(root)
    .sort()
    .map((entry) => ({ name: `${basename(root)}/${entry}`, folder: join(root, entry) }))
    .filter((source) => isCase(source.folder));
}

/** The cases of a suite, or `undefined` when its data is absent. `seeds` counts the generated cases of each kind. */
export function suiteCases(suite: string, seeds: number = DEFAULT_SEEDS): CaseSource[] | undefined {
  if (suite === "generated") {
    return generatedKinds.flatMap((kind) =>
      range(seeds).map((seed) => ({ name: generatedName(kind, seed), kind, seed })),
    );
  }
  const folder = suiteFolder(suite);
  return folder !== undefined && existsSync(folder) ? findCases(folder) : undefined;
}

export function readCaseFiles(folder: string): CaseFiles {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]));
}

export function loadCase(source: CaseSource): Promise<TestCase> {
  return "folder" in source
    ? parseCase(source.name, readCaseFiles(source.folder))
    : generateCase(source.kind, source.seed);
}
