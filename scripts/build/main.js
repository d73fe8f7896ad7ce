// Bundles the workspace into the root package, once for Node and once for browsers. The entries are those that
// package.json exports, so a new backend needs only its line there.
import license from "rollup-plugin-license";
import { build } from "tsdown";
import { backendLoaders, workerEntries, workspaceSources } from "./plugins.js";
import { entriesOf, readManifest, root, SOURCE_CONDITION } from "./workspace.js";

for (const platform of ["node", "browser"]) {
  await build({
    config: false,
    cwd: root,
    entry: entriesOf(platform),
    outDir: `dist/${platform}`,
    platform,
    target: "es2023",
    fixedExtension: false,
    dts: { oxc: true },
    logLevel: "warn",
    // What core needs is bundled, so that a page or a worker can import these files as they are.
    // Each must be a devDependency here too, or a build from a git URL would lack it.
    deps: { onlyBundle: Object.keys(readManifest(root).devDependencies) },
    inputOptions: { resolve: { conditionNames: [SOURCE_CONDITION, platform, "import", "default"] } },
    plugins: [
      workspaceSources(platform),
      backendLoaders(platform),
      workerEntries(),
      license({ thirdParty: { output: `dist/${platform}/THIRD-PARTY-NOTICES.txt` } }),
    ],
  });
}
