// How the root package finds the workspace's sources. It goes by path and needs no links between packages, because
// npm knows nothing of the pnpm workspace when it builds a dependency from a git URL.
import { existsSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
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
  const stems = name === "index" ? [platform] : [`${name}.${platform}`, name];
  const own = stems.map((stem) => join(root, "src", `${stem}.ts`)).find(existsSync);
  if (own !== undefined) return own;
  const folder = name === "index" ? "core" : isBackend(name) ? `backend-${name}` : name;
  return sourceOf(`@sardonyx/${folder}`, platform);
}

function leaves(tree) {
  return typeof tree === "string" ? [tree] : Object.values(tree ?? {}).flatMap(leaves);
}

/** The folder dist/cjs holds Node's build once more, for a `require` that cannot load an ES module, such as Jest's. */
export const platformOf = (folder) => (folder === "browser" ? "browser" : "node");

/** The source of each file in dist/<folder> that package.json names under `exports` or `bin`, by the file's stem. */
export function entriesOf(folder) {
  const { exports, bin } = readManifest(root);
  const files = leaves([exports, bin]).filter((file) => file.includes(`dist/${folder}/`));
  return Object.fromEntries(
    files.map((file) => parse(file).name).map((name) => [name, sourceOfEntry(name, platformOf(folder))]),
  );
}
