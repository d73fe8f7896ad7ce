import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BrowserModule, openModule } from "@sardonyx/test-browser";

/** Opens a page in Chromium that has loaded the modules at these file URLs, and answers cases. */
export async function openPage(imports: readonly string[]): Promise<BrowserModule<typeof import("./answer.ts")>> {
  const specifier = (url: string | URL): string => JSON.stringify(fileURLToPath(url));
  const answer = specifier(new URL(`./answer${extname(import.meta.url)}`, import.meta.url));
  const lines = [
    `export * from ${answer};`,
    `import { adopt } from ${answer};`,
    ...imports.map((url, i) => `import * as module${i} from ${specifier(url)}; adopt(module${i});`),
  ];
  const folder = await mkdtemp(join(tmpdir(), "sardonyx-conformance-"));
  try {
    await writeFile(join(folder, "entry.js"), lines.join("\n"));
    return await openModule(pathToFileURL(join(folder, "entry.js")));
  } finally {
    await rm(folder, { recursive: true });
  }
}
