import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { readManifest, root } from "../../../scripts/build/workspace.js";
import { run } from "./run.ts";

const QUIET = ["--no-audit", "--no-fund", "--prefer-offline"];

/** A user's new project, holding the files of some of the folders beside the tests. */
export function emptyProject(...folders: ("programs" | "site" | "libraries" | "next")[]) {
  const folder = mkdtempSync(join(inject("scratch"), "project-"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  for (const files of folders) cpSync(join(import.meta.dirname, "..", files), folder, { recursive: true });
  return folder;
}

export async function install(project: string, ...packages: string[]) {
  await run(project, "npm", "install", "--ignore-scripts", ...QUIET, ...packages);
  return project;
}

/** The last commit of this checkout. npm builds it with our `preprepare` script, so scripts stay on. */
export async function installFromGit(project: string) {
  await run(project, "npm", "install", ...QUIET, `git+file://${root}`);
  return project;
}

/** The web engine, at the version that the workspace is tested with. */
export const webEngine = `onnxruntime-web@${readManifest(join(root, "packages/backend-wasm")).dependencies["onnxruntime-web"]}`;
export const nativeEngine = webEngine.replace("web", "node");
