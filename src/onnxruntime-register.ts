// `node --import sardonyx/onnxruntime/register` gives Sardonyx to every module that asks for onnxruntime.
import Module from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DROP_IN, isEngine, resolve } from "./onnxruntime-hooks.ts";

/** Types of Node 20 lack the first, and the second is how its `require` finds a file. */
const loader = Module as typeof Module & {
  registerHooks?(hooks: { resolve: typeof resolve }): void;
  _resolveFilename(request: string, parent?: { filename?: string }, ...rest: unknown[]): string;
};

if (loader.registerHooks !== undefined) {
  loader.registerHooks({ resolve });
} else {
  // Before Node 22.15, hooks see only `import`.
  Module.register(new URL("./onnxruntime-hooks.ts", import.meta.url));
  const resolveFilename = loader._resolveFilename;
  loader._resolveFilename = (request, parent, ...rest) =>
    isEngine(request, parent?.filename && pathToFileURL(parent.filename).href)
      ? fileURLToPath(DROP_IN)
      : resolveFilename.call(Module, request, parent, ...rest);
}
