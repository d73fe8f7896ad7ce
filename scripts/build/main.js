// Bundles the workspace into the root package, for Node, for `require` and for browsers. The entries are those that
// package.json exports, so a new backend needs only its entry there.
import license from "rollup-plugin-license";
import { build } from "tsdown";
import {
  backendLoaders,
  compressedPrograms,
  lazyRequire,
  optionalImports,
  optionalRequires,
  sharedDeclarations,
  workerEntries,
  workspaceSources,
} from "./plugins.js";
import { entriesOf, platformOf, readManifest, root, SOURCE_CONDITION } from "./workspace.js";

const { devDependencies, peerDependencies, optionalDependencies = {} } = readManifest(root);

// Node loads all of core at once, kernels too, and does so from one file in half the time that it takes from many.
const coreInOneFile = { codeSplitting: { groups: [{ name: "core", test: /core[\\/]src[\\/]node\.ts$/ }] } };

// No bundler comes between Node and these files. They keep their lines and their functions' names for stack traces.
const quickToParse = {
  comments: { jsdoc: false },
  minify: { compress: true, mangle: { toplevel: false }, codegen: { removeWhitespace: false } },
};

// Few programs load dist/cjs, and a page's bundler would minify dist/browser anyway. Top-level names are kept.
const compact = { comments: { jsdoc: false }, minify: { compress: true, mangle: { toplevel: false } } };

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

// These find files of their own at run time: native addons, or WebAssembly.
const LOAD_OWN_FILES = ["onnxruntime-node", "onnxruntime-web", "@tensorflow/tfjs-node", "gpu.js"];

const optional = Object.keys({ ...peerDependencies, ...optionalDependencies });

for (const folder of ["node", "cjs", "browser"]) {
  const platform = platformOf(folder);
  await build({
    config: false,
    cwd: root,
    entry: entriesOf(folder),
    outDir: `dist/${folder}`,
    format: folder === "cjs" ? "cjs" : "esm",
    platform,
    target: "es2023",
    fixedExtension: false,
    // One of the command's libraries reads __filename.
    shims: folder === "node",
    dts: folder !== "node" && { oxc: { stripInternal: true } },
    banner: { dts: '/// <reference lib="esnext.disposable" />' },
    outputOptions: {
      node: { ...coreInOneFile, ...quickToParse },
      cjs: (options, _, { cjsDts }) =>
        cjsDts ? options : { ...options, ...coreInOneFile, ...compact, exports: "named" },
      browser: compact,
    }[folder],
    checks: { ineffectiveDynamicImport: platform !== "node", pluginTimings: false, legacyCjs: false },
    logLevel: "warn",
    // What core needs is bundled, so that a page or a worker can import these files as they are.
    // Each must be a devDependency here too, or a build from a git URL would lack it.
    deps: { onlyBundle: [...Object.keys(devDependencies), ...INDIRECT] },
    inputOptions: (options) => ({
      ...options,
      experimental: { ...options.experimental, attachDebugInfo: "none" },
      resolve: { ...options.resolve, conditionNames: [SOURCE_CONDITION, platform, "import", "default"] },
      // Unlike those below, this one also serves the pass that makes the types of dist/cjs.
      plugins: [workspaceSources(platform), options.plugins],
    }),
    plugins: [
      backendLoaders(platform),
      workerEntries(folder === "cjs" ? ".cjs" : ".js"),
      compressedPrograms(process.argv.includes("--small")),
      // A page imports only the backends that it wants, and should hear of a missing engine when it is built.
      folder === "node" && [
        optionalImports(optional, [...LOAD_OWN_FILES, ...Object.keys(optionalDependencies)]),
        lazyRequire(),
        sharedDeclarations(),
      ],
      folder === "cjs" && optionalRequires(optional),
      license({ thirdParty: { output: `dist/${folder}/THIRD-PARTY-NOTICES.txt` } }),
    ],
  });
}
