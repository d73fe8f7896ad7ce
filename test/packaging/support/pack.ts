import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { root } from "../../../scripts/build/workspace.js";
import { run } from "./run.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder outside the checkout, which is removed after the tests. */
    scratch: string;
    tarball: string;
  }
}

export default async function pack({ provide }: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sardonyx-packaging-")));
  await run(root, "npm", "pack", "--pack-destination", scratch);
  provide("scratch", scratch);
  provide("tarball", join(scratch, readdirSync(scratch)[0]));
  return () => rmSync(scratch, { recursive: true });
}
