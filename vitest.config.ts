import { defaultExclude, defineConfig } from "vitest/config";

// Tests import workspace packages from source, so they need no build. So do the workers and processes that they start.
const conditions = ["sardonyx-source", "node"];
const execArgv = [
  "--conditions=sardonyx-source",
  "--import",
  new URL("scripts/run-from-source.js", import.meta.url).href,
];

const testFiles = (ending: string): string[] => [`{packages,apps}/*/test/**/*.${ending}`, `test/*.${ending}`];
const slowFiles = testFiles("slow.test.ts");

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    env: { ORT_DISABLE_TELEMETRY: "1" },
    // The default keeps a core free, which on a machine with two runs one file at a time.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: testFiles("test.ts"), exclude: [...defaultExclude, ...slowFiles], execArgv },
      },
      { extends: true, test: { name: "slow", include: slowFiles, execArgv } },
      {
        extends: true,
        test: {
          name: "packaging",
          include: ["test/packaging/*.test.ts"],
          globalSetup: "test/packaging/support/pack.ts",
        },
      },
    ],
  },
});
