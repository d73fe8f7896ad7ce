// Module hooks for run-from-source.js. Types become spaces, so positions in stack traces stay true.
export async function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const { transformSync } = await import("@swc/wasm-typescript");
  const { source } = await nextLoad(url, { ...context, format: "module" });
  return { format: "module", source: transformSync(String(source), { mode: "strip-only", filename: url }).code };
}
