import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parseSync } from "vite";
import { expect, test } from "vitest";
import { readManifest, root } from "../scripts/build/workspace.js";

// A part may import from the layers below its own.
const PACKAGE_LAYERS = [
  /^apps\//,
  /^packages\/(cli|fuzz|onnxruntime)$/,
  /^packages\/backend-/,
  /^packages\/(host|ort-session|conformance)$/,
  /^packages\/compiler$/,
  /^packages\/(core|digits|test-browser)$/,
];
const CORE_LAYERS = [
  ["compare", "inspect"],
  ["models"],
  ["workers"],
  ["dispatch"],
  ["compile", "reference"],
  ["backends", "tables"],
  ["files"],
  ["passes", "builder", "onnx"],
  ["ops", "images"],
  ["graph"],
  ["tensor"],
  ["errors"],
];
const CORE = "packages/core/src/";

function importsOf(file: string) {
  const text = readFileSync(root + file, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const specifiers = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^"(.*)"$/.exec(text.slice(start, end))?.[1] ?? [],
    ),
  ];
  return [...new Set(specifiers)].map((specifier) => ({
    file,
    specifier,
    target: specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : undefined,
  }));
}

const packages = ["packages", "apps"].flatMap((parent) =>
  readdirSync(root + parent).map((name) => `${parent}/${name}`),
);
const imports = packages.flatMap((owner) =>
  readdirSync(`${root}${owner}/src`, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[jt]s$/.test(path))
    .flatMap((path) => importsOf(`${owner}/src/${path.replaceAll("\\", "/")}`))
    .map((found) => ({ ...found, owner })),
);

function offenders(isWrong: (found: (typeof imports)[number]) => boolean | undefined) {
  return imports.filter(isWrong).map(({ file, specifier }) => `${file} imports ${specifier}`);
}

const packageLayer = (folder: string) => PACKAGE_LAYERS.findIndex((layer) => layer.test(folder));
const packageName = (specifier: string) => /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? "";
const coreFolder = (path = "") => /^packages\/core\/src\/([^/]+)\//.exec(path)?.[1];
const coreLayer = (folder: string) => CORE_LAYERS.findIndex((layer) => layer.includes(folder));

test("every package and every folder of core has a layer", () => {
  const folders = readdirSync(root + CORE).filter((name) => !name.endsWith(".ts"));
  expect(packages.filter((folder) => packageLayer(folder) < 0)).toEqual([]);
  expect(folders.sort()).toEqual(CORE_LAYERS.flat().sort());
});

test("a package imports only packages below it, so no backend imports another", () => {
  const wrong = offenders(({ owner, specifier }) => {
    const [scope, name] = specifier.split("/");
    return scope === "@sardonyx" && packageLayer(`packages/${name}`) <= packageLayer(owner);
  });
  expect(wrong).toEqual([]);
});

test("a package reaches another only by a name that it declares", () => {
  const wrong = offenders(({ owner, specifier, target }) => {
    if (target !== undefined) return !target.startsWith(`${owner}/`);
    if (isBuiltin(specifier) || specifier.startsWith("#")) return false;
    const { dependencies, peerDependencies } = readManifest(root + owner);
    return !Object.hasOwn({ ...dependencies, ...peerDependencies }, packageName(specifier));
  });
  expect(wrong).toEqual([]);
});

test("a folder of core imports from no layer above it", () => {
  const wrong = offenders(({ file, target }) => {
    const [from, to] = [coreFolder(file), coreFolder(target)];
    if (from === undefined || !target?.startsWith(CORE)) return false;
    return to === undefined || coreLayer(to) < coreLayer(from);
  });
  expect(wrong).toEqual([]);
});

/** The two sibling folders between which an import crosses, if it does. */
function crossingOf({ file, target }) {
  if (target === undefined) return undefined;
  const [from, to] = [file, target].map((path) => posix.dirname(path).split("/"));
  const depth = from.findIndex((name, i) => name !== to[i]);
  return depth < 0 || depth >= to.length ? undefined : [from, to].map((path) => path.slice(0, depth + 1).join("/"));
}

test("no sibling folders import each other, in a pair or in a longer circle", () => {
  const imported = new Map<string, Set<string>>();
  for (const [from, to] of imports.map(crossingOf).filter((crossing) => crossing !== undefined))
    imported.set(from, (imported.get(from) ?? new Set()).add(to));
  const reaches = (from: string, to: string) => {
    const reached = new Set([from]);
    for (const folder of reached) for (const next of imported.get(folder) ?? []) reached.add(next);
    return reached.has(to);
  };
  expect(imported.size).toBeGreaterThan(30);
  expect(
    offenders((found) => {
      const crossing = crossingOf(found);
      return crossing !== undefined && reaches(crossing[1], crossing[0]);
    }),
  ).toEqual([]);
});

test("the kit lists its names one by one, and is all of core's insides that a backend sees", () => {
  const isBackend = (owner: string) => /^packages\/(backend-|compiler|host|ort-session)/.test(owner);
  expect(readFileSync(`${root}${CORE}kit.ts`, "utf8")).not.toMatch(/export (type )?\*/);
  expect(offenders(({ owner, specifier }) => isBackend(owner) && specifier === "@sardonyx/core/tooling")).toEqual([]);
});
