import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, relative, resolve } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { entriesOf, isBackend, root, sourceOf } from "./workspace.js";

export function workspaceSources(platform) {
  return {
    name: "workspace-sources",
    resolveId: {
      // Ahead of the resolver of types, which would take those that a package's own build has left.
      order: "pre",
      filter: { id: /^@sardonyx\// },
      handler(specifier, importer) {
        return this.resolve(sourceOf(specifier, platform), importer);
      },
    },
  };
}

/** The module `sardonyx:backends`, which src/backends.d.ts declares. */
export function backendLoaders(platform) {
  const names = Object.keys(entriesOf(platform)).filter(isBackend);
  const loaders = names.map((name) => `["${name}", () => import("@sardonyx/backend-${name}")]`);
  return {
    name: "backend-loaders",
    resolveId: { filter: { id: /^sardonyx:backends$/ }, handler: () => "\0backends" },
    load: { filter: { id: /^\0backends$/ }, handler: () => `export const backendLoaders = new Map([${loaders}]);` },
  };
}

const WORKER_PATH = /(?<=new URL\(\s*")\.[^"]*\.ts(?=",\s*import\.meta\.url)/g;

/**
 * Builds each file that a source names as `new URL("./x.ts", import.meta.url)`, and points the URL at the result. The
 * expression keeps its form, by which users' bundlers recognise a worker.
 */
export function workerEntries(extension) {
  return {
    name: "worker-entries",
    transform: {
      filter: { id: /(?<!\.d)\.ts$/, code: "import.meta.url" },
      handler(code, importer) {
        return code.replace(WORKER_PATH, (path) => {
          const id = resolve(dirname(importer), path);
          const [, owner] = /packages[\\/]([^\\/]+)[\\/]src/.exec(relative(root, id)) ?? [];
          const fileName = `${owner === undefined ? "" : `${owner}.`}${basename(id, ".ts")}${extension}`;
          this.emitFile({ type: "chunk", id, fileName });
          return `./${fileName}`;
        });
      },
    },
  };
}

const isOf = (packages, name) => packages.some((each) => `${name}/`.startsWith(`${each}/`));

/** Runs last, since the minifier would drop the comments that it writes. */
function replacingImports(name, replace) {
  return {
    name,
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle))
        if (/\.c?js$/.test(chunk.fileName)) chunk.code = chunk.code.replace(/\bimport\("([^"]+)"\)/g, replace);
    },
  };
}

/**
 * Keeps users' bundlers from failing on an optional package. One that `loadsOwnFiles`, such as a `.node` addon, is named
 * through a variable, so that it is left in node_modules. Any other is put in a `try`, which lets it be missing.
 */
export function optionalImports(optional, loadsOwnFiles) {
  return replacingImports("optional-imports", (expression, name) => {
    if (isOf(loadsOwnFiles, name))
      return `((name) => import(/* webpackIgnore: true */ /* @vite-ignore */ name))("${name}")`;
    if (!isOf(optional, name)) return expression;
    return `(async () => { try { return await ${expression}; } catch (error) { throw error; } })()`;
  });
}

/** The same for CommonJS, where Jest has no `import()`. */
export function optionalRequires(optional) {
  const load = "(name) => { const loaded = require(name); return { default: loaded, ...loaded }; }";
  return replacingImports("optional-requires", (expression, name) =>
    isOf(optional, name) ? `Promise.resolve("${name}").then(${load})` : expression,
  );
}

/** Only the command's libraries call `require`. Made at once, it would throw in a CommonJS bundle, which has no URL. */
export function lazyRequire() {
  return {
    name: "lazy-require",
    renderChunk: (code) =>
      code.replace(
        /(?<=var __require = ).*createRequire\(import\.meta\.url\)/,
        "(id) => createRequire(import.meta.url)(id)",
      ),
  };
}

/** Points each entry's types at those of dist/cjs, so that a class is one type whether it is imported or required. */
export function sharedDeclarations() {
  const declared = entriesOf("cjs");
  return {
    name: "shared-declarations",
    generateBundle(_, bundle) {
      for (const { isEntry, name, exports } of Object.values(bundle)) {
        if (!isEntry || !(name in entriesOf("node"))) continue;
        const from = `from "../cjs/${name}.cjs";\n`;
        const whole = exports.includes("default") ? `export * as default ${from}` : "";
        const source = name in declared ? `export * ${from}${whole}` : "export {};\n";
        this.emitFile({ type: "asset", fileName: `${name}.d.ts`, source });
      }
    },
  };
}

/** The slower quality takes half a minute, and saves 0.7 MB. */
function compressed(path, isThorough) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: isThorough ? 10 : 6, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(readFileSync(path), { params });
}

/** Ships the command's two programs in WebAssembly at a third of their size: the picture decoder, and Graphviz. */
export function compressedPrograms(isThorough) {
  function reading(context, fileName, path) {
    context.emitFile({ type: "asset", fileName, source: compressed(path, isThorough) });
    return `import { readFileSync } from "node:fs";
      import { brotliDecompressSync } from "node:zlib";
      const read = () => brotliDecompressSync(readFileSync(new URL("./${fileName}", import.meta.url)));`;
  }
  const magick = createRequire(import.meta.url).resolve("@imagemagick/magick-wasm/magick.wasm");
  return {
    name: "compressed-programs",
    load: {
      filter: { id: /[\\/](magick-binary\.ts|viz\.js)$/ },
      handler(id) {
        if (id.endsWith(".ts"))
          return `${reading(this, "magick.wasm.br", magick)} export { read as readMagickBinary };`;
        // Its WebAssembly is a string inside its script.
        return `${reading(this, "viz.js.br", id)}
          const url = () => "data:text/javascript;base64," + read().toString("base64");
          export const instance = async () => (await import(url())).instance();`;
      },
    },
  };
}
