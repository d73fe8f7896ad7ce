import { Random, Sketch } from "@sardonyx/conformance";
import { makeModelData } from "@sardonyx/core";
import { Graph } from "@sardonyx/core/kit";

export function oneLayer() {
  const s = new Sketch(new Random("layer"));
  const x = s.input("float32", [1, 5]);
  const y = s.op("Softmax", [s.op("MatMul", [x, s.weight("float32", [5, 3])])]);
  return makeModelData(new Graph({ inputs: [x], outputs: [y] }));
}
