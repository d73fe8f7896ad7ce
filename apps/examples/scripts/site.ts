import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type LocalServer, serve } from "@sardonyx/test-browser";
import { build } from "vite";

/** Serves a production build of the pages. */
export async function serveSite(): Promise<LocalServer> {
  const outDir = mkdtempSync(join(tmpdir(), "sardonyx-pages-"));
  await build({ root: fileURLToPath(new URL("../src/pages", import.meta.url)), logLevel: "error", build: { outDir } });
  const server = await serve({ folders: { "/": outDir } });
  return { ...server, close: () => server.close().then(() => rmSync(outDir, { recursive: true })) };
}
