// After a change to the public API that is meant, `npm run api-report` rewrites the reports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { beforeAll, expect, inject, test } from "vitest";
import { entriesOf } from "../../scripts/build/workspace.js";
import { emptyProject, install } from "./support/project.ts";

/** Node's entries have one set of types, in dist/cjs. */
const entries = [
  ...Object.keys(entriesOf("cjs")).map((name) => [name, `cjs/${name}.d.cts`]),
  ...Object.keys(entriesOf("browser")).map((name) => [`${name}.browser`, `browser/${name}.d.ts`]),
];

let projectFolder: string;
beforeAll(async () => {
  projectFolder = join(await install(emptyProject(), inject("tarball")), "node_modules/sardonyx");
});

test.each(entries)("the API of the entry %s is as its report says", async (entry, file) => {
  const mainEntryPointFilePath = join(projectFolder, "dist", file);
  const compilerOptions = { target: "esnext", module: "nodenext", types: [] };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      mainEntryPointFilePath,
      // Its files lie in node_modules, so they would otherwise count as another package's.
      bundledPackages: ["sardonyx"],
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [mainEntryPointFilePath] } },
      apiReport: {
        enabled: true,
        reportFileName: entry,
        reportFolder: projectFolder,
        reportTempFolder: join(projectFolder, "temp"),
        includeForgottenExports: true,
      },
    },
  });
  const { errorCount } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => {
      message.handled = message.logLevel !== "error";
    },
  });
  expect(errorCount).toBe(0);
  const report = readFileSync(join(projectFolder, `${entry}.api.md`), "utf8");
  // Whether a name has a comment is no part of the API.
  const declarations = report.replace(/^ *\/\/ (@public )?\(undocumented\)\n|^\/\/ @public\n/gm, "");
  expect(declarations).not.toMatch(/\b(Runner|Blueprint|Proto)\b/);
  await expect(declarations).toMatchFileSnapshot(`./api/${entry}.api.md`);
});
