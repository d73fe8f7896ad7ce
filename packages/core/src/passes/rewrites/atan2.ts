import type { GraphValue } from "../../graph/index.ts";
import { producerOf, scalarOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

type Input = GraphValue | undefined;

/**
 * ONNX has no atan2, so exporters write `x < 0 ? (y > 0 ? a + π : a - π) : a`, where `a` is `atan(y / x)`. Where `y` is
 * 0, that gives -π for atan2's π, and NaN for its 0 at the origin. The first and last bins of a real signal's spectrum
 * always have such a `y`.
 */
export const mendAtan2: Rewrite = {
  name: "mend-atan2",
  roots: ["Where"],
  apply(node, draft) {
    const inputsOf = (value: Input, op: string): readonly Input[] => producerOf(node, value, op)?.inputs ?? [];
    // The margin admits π as a float16 holds it.
    const is = (value: Input, op: string, first: Input, second: number): boolean => {
      const [a, b] = inputsOf(value, op);
      return a === first && Math.abs(Number(scalarOf(b)) - second) <= second / 3000;
    };
    const [isLeft, left, angle] = node.inputs;
    const [isUpper, upper, lower] = inputsOf(left, "Where");
    const [y, x] = inputsOf(inputsOf(angle, "Atan")[0], "Div");
    const isAtan2 =
      is(isLeft, "Less", x, 0) &&
      is(isUpper, "Greater", y, 0) &&
      is(upper, "Add", angle, Math.PI) &&
      is(lower, "Sub", angle, Math.PI);
    if (!isAtan2) return undefined;
    const yAndZero = inputsOf(isUpper, "Greater");
    // Equal takes floats only from opset 11.
    const right = node.opset < 11 ? angle : draft.op("Where", [draft.op("Equal", yAndZero), y, angle]);
    return draft.op("Where", [isLeft, draft.op("Where", [draft.op("Less", yAndZero), lower, upper]), right]);
  },
};
