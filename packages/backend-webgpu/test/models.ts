import { makeModel, makeVariableProfileTable } from "@sardonyx/core";
import { dataOf, floats, tensor } from "../../ort-session/test/models.ts";

/** y = 2x + 1 */
export const affine = () =>
  dataOf({ x: tensor("float32", [3]) }, (g, x) => ({
    y: g.op("Add", [g.op("Mul", [x, g.constant(floats([], [2]))]), g.constant(floats([], [1]))]),
  }));

/** Gives the negated sum of all that it has been fed. */
export function runningSum(outputs = ["y"]) {
  const data = dataOf({ x: tensor("float32", [2]), sum: tensor("float32", [2]) }, (g, x, sum) => {
    const next = g.op("Add", [x, sum]);
    return { next, y: g.op("Neg", [next]) };
  });
  return makeModel(makeVariableProfileTable([{ name: "sum", feedback: "next" }], outputs, data), data, "webgpu");
}
