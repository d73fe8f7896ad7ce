import "../src/node.ts";
import { loadModel, registerBackend } from "@sardonyx/core";
import { expectLikeReference as expectLike, sketchModel } from "../../compiler/test/support.ts";
import { jitBackend } from "../src/backend.ts";

export { convolution, expectClose, sketchModel } from "../../compiler/test/support.ts";

/** jit with every step cut into bands and shared among threads, as only the steps of large models otherwise are. */
export const FINE_JIT = "fine-jit";
const grain = { cacheBytes: 256, leastSharedStep: 1, leastSharedRun: 1 };
registerBackend({
  ...jitBackend,
  name: FINE_JIT,
  parseConfig: (json) => ({ ...jitBackend.parseConfig(json), grain, cores: 3 }),
});

export const expectLikeReference = (model, options = {}, relative?) =>
  expectLike(model, { backend: "jit", ...options }, relative);

/** The text of each stage of the compiler. */
export async function stagesOf({ data }, options = {}) {
  const stages = {};
  const jitTrace = (stage, text) => Object.assign(stages, { [stage]: text });
  await (await loadModel(data, { backend: "jit", resources: { jitTrace }, ...options })).dispose();
  return stages;
}

/** A recurrent cell: `next` is meant to feed `input1`. */
export const cell = () =>
  sketchModel((s) => {
    const [x, state] = [s.input("float32", [1, 5]), s.input("float32", [1, 5])];
    const next = s.op("Tanh", [s.op("Add", [x, s.op("MatMul", [state, s.weight("float32", [5, 5])])])]);
    return { y: s.op("Neg", [next]), next };
  });
