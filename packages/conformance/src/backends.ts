import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { repository } from "./cases.ts";

function resolveFrom(folder: string, specifier: string): string {
  return pathToFileURL(createRequire(join(folder, "package.json")).resolve(specifier)).href;
}

/** The module of a backend of this workspace. It is found by its folder, as backends' tests depend on this package. */
export function workspaceImports(backend: string, inBrowser = false): string[] {
  const folder = join(repository, "packages", `backend-${backend}`);
  if (!existsSync(folder)) return [];
  if (inBrowser) return [pathToFileURL(join(folder, "src/index.ts")).href];
  return [resolveFrom(folder, `@sardonyx/backend-${backend}`)];
}

/** A module that the user names: a file, or a package that the working directory can see. */
export function resolveImport(specifier: string): string {
  return resolveFrom(process.cwd(), existsSync(specifier) ? resolve(specifier) : specifier);
}
