import { defineConfig } from "vitest/config";

// Tests import workspace packages from source, so they need no build.
const conditions = ["sardonyx-source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    env: { ORT_DISABLE_TELEMETRY: "1" },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
