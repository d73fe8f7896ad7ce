// How the root package finds the workspace's sources. It goes by path and needs no links between packages, because
// npm knows nothing of the pnpm workspace when it builds a dependency from a git URL.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { exports as resolveExports } from "resolve.exports";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const SOURCE_CONDITION = "sardonyx-source";

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The source file that `@sardonyx/<folder>[/<subpath>]` means on a platform. */
export function sourceOf(specifier, platform) {
  const folder = join(root, "packages", specifier.split("/")[1]);
  const options = { conditions: [SOURCE_CONDITION], browser: platform === "browser" };
  return join(folder, resolveExports(readManifest(folder), specifier, options)[0]);
}

export function isBackend(name) {
  return existsSync(join(root, "packages", `backend-${name}`));
}

/** A file in src/ where there is one of that name, else the entry of the workspace package. */
function sourceOfEntry(name, platform) {
  const own = join(root, "src", `${name === "index" ? platform : name}.ts`);
  if (existsSync(own)) return own;
  const folder = name === "index" ? "core" : isBackend(name) ? `backend-${name}` : name;
  return sourceOf(`@sardonyx/${folder}`, platform);
}

function leaves(tree) {
  return typeof tree === "string" ? [tree] : Object.values(tree ?? {}).flatMap(leaves);
}

/** The source of each file in dist/<platform> that package.json names under `exports` or `bin`, by the file's stem. */
export function entriesOf(platform) {
  const { exports, bin } = readManifest(root);
  const files = leaves([exports, bin]).filter((file) => file.includes(`dist/${platform}/`));
  return Object.fromEntries(
    files.map((file) => basename(file, ".js")).map((name) => [name, sourceOfEntry(name, platform)]),
  );
}
