// Module hooks that turn onnxruntime's packages into `sardonyx/onnxruntime`.
const ENGINE = /^onnxruntime-(node|web(\/(all|jspi|wasm|webgl|webgpu))?)$/;
const OWN_FILES = new URL("..", import.meta.url).href;

export const DROP_IN: string = new URL("onnxruntime.js", import.meta.url).href;

/** Sardonyx's own backends still get the real engines. */
export function isEngine(specifier: string, parentUrl: string | undefined): boolean {
  return ENGINE.test(specifier) && !parentUrl?.startsWith(OWN_FILES);
}

export function resolve<Context extends { parentURL?: string }, Resolved>(
  specifier: string,
  context: Context,
  nextResolve: (specifier: string, context: Context) => Resolved,
): Resolved | { url: string; shortCircuit: true } {
  return isEngine(specifier, context.parentURL)
    ? { url: DROP_IN, shortCircuit: true }
    : nextResolve(specifier, context);
}
