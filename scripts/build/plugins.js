import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { entriesOf, isBackend, sourceOf } from "./workspace.js";

export function workspaceSources(platform) {
  return {
    name: "workspace-sources",
    resolveId: { filter: { id: /^@sardonyx\// }, handler: (specifier) => sourceOf(specifier, platform) },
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
export function workerEntries() {
  return {
    name: "worker-entries",
    transform: {
      filter: { id: /(?<!\.d)\.ts$/, code: "import.meta.url" },
      handler(code, importer) {
        return code.replace(WORKER_PATH, (path) => {
          const id = resolve(dirname(importer), path);
          const [, folder] = /.*packages[\\/]([^\\/]+)[\\/]src/.exec(id);
          const fileName = `${folder}.${basename(id, ".ts")}.js`;
          this.emitFile({ type: "chunk", id, fileName });
          return `./${fileName}`;
        });
      },
    },
  };
}

/** Puts each import of an optional peer in a `try`, without which bundlers refuse a program that lacks the peer. */
export function optionalImports(peers) {
  const guard = (expression, name) =>
    peers.some((peer) => `${name}/`.startsWith(`${peer}/`))
      ? `(async () => { try { return await ${expression}; } catch (error) { throw error; } })()`
      : expression;
  return {
    name: "optional-imports",
    renderChunk: (code, { fileName }) =>
      fileName.endsWith(".js") ? code.replace(/\bimport\("([^"]+)"\)/g, guard) : null,
  };
}

/** Ships the picture decoder's WebAssembly at a third of its size. */
export function magickBinary() {
  const path = createRequire(import.meta.url).resolve("@imagemagick/magick-wasm/magick.wasm");
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return {
    name: "magick-binary",
    load: {
      filter: { id: /[\\/]magick-binary\.ts$/ },
      handler() {
        const source = brotliCompressSync(readFileSync(path), { params });
        this.emitFile({ type: "asset", fileName: "magick.wasm.br", source });
        return `import { readFileSync } from "node:fs";
          import { brotliDecompressSync } from "node:zlib";
          export const readMagickBinary = () =>
            brotliDecompressSync(readFileSync(new URL("./magick.wasm.br", import.meta.url)));`;
      },
    },
  };
}
