// Bundles the workspace into the root package, once for Node and once for browsers. The entries are those that
// package.json exports, so a new backend needs only its line there.
import license from "rollup-plugin-license";
import { build } from "tsdown";
import { backendLoaders, magickBinary, optionalImports, workerEntries, workspaceSources } from "./plugins.js";
import { entriesOf, readManifest, root, SOURCE_CONDITION } from "./workspace.js";

const { devDependencies, peerDependencies } = readManifest(root);

// Node loads all of core at once, kernels too, and does so from one file in half the time that it takes from many.
const coreInOneFile = { codeSplitting: { groups: [{ name: "core", test: /core[\\/]src[\\/]node\.ts$/ }] } };

// No bundler comes between Node and these files. They keep their lines and their functions' names for stack traces.
const quickToParse = {
  comments: { jsdoc: false },
  minify: { compress: false, mangle: { toplevel: false }, codegen: { removeWhitespace: false } },
};

// What the command's libraries bring with them.
const INDIRECT = [
  "@colors/colors",
  "ansi-regex",
  "emoji-regex",
  "is-fullwidth-code-point",
  "signal-exit",
  "string-width",
  "strip-ansi",
];

for (const platform of ["node", "browser"]) {
  await build({
    config: false,
    cwd: root,
    entry: entriesOf(platform),
    outDir: `dist/${platform}`,
    platform,
    target: "es2023",
    fixedExtension: false,
    // One of the command's libraries reads __filename.
    shims: platform === "node",
    dts: { oxc: true },
    banner: { dts: '/// <reference lib="esnext.disposable" />' },
    outputOptions: platform === "node" ? { ...coreInOneFile, ...quickToParse } : {},
    checks: { ineffectiveDynamicImport: platform !== "node", pluginTimings: false },
    logLevel: "warn",
    // What core needs is bundled, so that a page or a worker can import these files as they are.
    // Each must be a devDependency here too, or a build from a git URL would lack it.
    deps: { onlyBundle: [...Object.keys(devDependencies), ...INDIRECT] },
    inputOptions: { resolve: { conditionNames: [SOURCE_CONDITION, platform, "import", "default"] } },
    plugins: [
      workspaceSources(platform),
      backendLoaders(platform),
      workerEntries(),
      magickBinary(),
      // A page imports only the backends that it wants, and should hear of a missing engine when it is built.
      platform === "node" && optionalImports(Object.keys(peerDependencies)),
      license({ thirdParty: { output: `dist/${platform}/THIRD-PARTY-NOTICES.txt` } }),
    ],
  });
}
