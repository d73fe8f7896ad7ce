import "../src/index.ts";
import { registerBackend } from "@sardonyx/core";
import { nativeBackend } from "../src/backend.ts";
import { nativeLoader } from "../src/loader.ts";

/** jit-native with every step in shared bands and every weight packed by kernels, as otherwise only in large models. */
export const FINE_NATIVE = "fine-native";
const grain = { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 };
registerBackend({
  ...nativeBackend,
  name: FINE_NATIVE,
  parseConfig: (json) => ({
    ...nativeBackend.parseConfig({ threads: 1, ...json }),
    grain,
    cores: 3,
    leastArrangedBytes: 0,
  }),
});

/** Runs a routine whose one region lies at address 0. */
export const executorFor =
  ({ architecture }) =>
  async (routine, memory) => {
    const code = await nativeLoader(architecture).load(routine, { of: () => 0, pool: 0 }, { memory }, {});
    code.run(0);
    code.release();
  };
