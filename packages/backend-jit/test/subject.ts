// The backend under test. jit-native runs most of these tests too, with its own module in this one's place.
import "../src/node.ts";
import { registerBackend } from "@sardonyx/core";
import { jitBackend } from "../src/backend.ts";
import { probeTarget } from "../src/probe.ts";

export const JIT = "jit";

/** The configs that give different instructions. */
export const VARIANTS = [{ relaxedSimd: true }, { relaxedSimd: false }];

/** What `jitTrace` calls the stage after the kernels. */
export const CODE_STAGE = "module";

export const multipliesBytes = async () => (await probeTarget()).byteProduct !== "none";

/** jit with every step cut into bands and shared among threads, as only the steps of large models otherwise are. */
export const FINE_JIT = "fine-jit";
const grain = { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 };
registerBackend({
  ...jitBackend,
  name: FINE_JIT,
  parseConfig: (json) => ({ ...jitBackend.parseConfig(json), grain, cores: 3 }),
});
