import { readFileSync } from "node:fs";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { expect, inject, test } from "vitest";
import { root } from "../../scripts/build/workspace.js";
import { run } from "./support/run.ts";

test("publint finds nothing", async () => {
  const tarball = new Uint8Array(readFileSync(inject("tarball"))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

test("are-the-types-wrong finds nothing", async () => {
  const report = await run(
    root,
    "test/node_modules/.bin/attw",
    inject("tarball"),
    "--exclude-entrypoints",
    // It is only ever given to `node --import`.
    "onnxruntime/register",
    "--format",
    "ascii",
    "--no-color",
  );
  for (const resolution of ["node10", "node16 (from CJS)", "node16 (from ESM)", "bundler"])
    expect(report).toContain(`${resolution}: 🟢`);
});
