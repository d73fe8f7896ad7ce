import { loadModel } from "@sardonyx/core";
import { expectLikeReference as expectLike, sketchModel } from "../../compiler/test/support.ts";
import { JIT } from "./subject.ts";

export { convolution, expectClose, sketchModel } from "../../compiler/test/support.ts";

export { CODE_STAGE, FINE_JIT, JIT, multipliesBytes, VARIANTS } from "./subject.ts";

export const expectLikeReference = (model, options = {}, relative?) =>
  expectLike(model, { backend: JIT, ...options }, relative);

/** The text of each stage of the compiler. */
export async function stagesOf({ data }, options = {}) {
  const stages = {};
  const jitTrace = (stage, text) => Object.assign(stages, { [stage]: text });
  await (await loadModel(data, { backend: JIT, resources: { jitTrace }, ...options })).dispose();
  return stages;
}

/** A recurrent cell: `next` is meant to feed `input1`. */
export const cell = () =>
  sketchModel((s) => {
    const [x, state] = [s.input("float32", [1, 5]), s.input("float32", [1, 5])];
    const next = s.op("Tanh", [s.op("Add", [x, s.op("MatMul", [state, s.weight("float32", [5, 5])])])]);
    return { y: s.op("Neg", [next]), next };
  });
