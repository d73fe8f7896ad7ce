import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const SOURCE = new URL("../src/", import.meta.url);

test.each([
  ["an instruction set", /wasm|webassembly|simd|v128|[fi](8|16|32|64)x\d|\b(x86|avx|sse|neon|arm64|v8)\b/i],
  ["a host's API", /"node:|globalThis|\b(process|navigator|performance|Atomics)\.|SharedArrayBuffer|\bWorker\b/],
  ["a number of lanes", /(lanes|panelColumns)(:| [<>=!]=*) \d/],
])("no source of the compiler names %s", (_, pattern) => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((path) => pattern.test(readFileSync(new URL(path, SOURCE), "utf8")))).toEqual([]);
});
