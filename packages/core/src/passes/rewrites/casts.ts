import { type DType, dtypeInfo, integerRange, isFloat, isInteger } from "../../tensor/index.ts";
import { operand, producerOf, remake } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

/** The binary digits of the floats that merging deals in. The 8-bit ones saturate, and are left alone. */
const DIGITS: Partial<Record<DType, number>> = { bfloat16: 8, float16: 11, float32: 24, float64: 53 };

/** Whether `to` holds every value of `from` exactly. */
function holdsAll(from: DType, to: DType): boolean {
  if (isFloat(from)) return from in DIGITS && to in DIGITS && dtypeInfo[to].bits > dtypeInfo[from].bits;
  if (from === "string") return false;
  const [least, most] = integerRange(from);
  if (!isInteger(to)) return to in DIGITS && most < 2 ** (DIGITS[to] ?? 0);
  const [floor, ceiling] = integerRange(to);
  return floor <= least && most <= ceiling;
}

/** A Cast that loses nothing need not come before another. */
export const mergeCasts: Rewrite = {
  name: "merge-casts",
  roots: ["Cast"],
  apply(node, draft) {
    const inner = producerOf(node, node.inputs[0], "Cast");
    const [from, through, to] = [inner && operand(inner).dtype, operand(node).dtype, node.outputs[0].dtype];
    if (!inner || !from || !through || !to || to === "string" || !holdsAll(from, through)) return undefined;
    if (from === to) return operand(inner);
    // Out of range, an integer wraps where the same value as a float may saturate.
    const changesOverflow = isFloat(through) && !isFloat(from) && isInteger(to) && !holdsAll(from, to);
    return changesOverflow ? undefined : remake(draft, node, [operand(inner)]).outputs;
  },
};

/** A Where that chooses by a Not chooses the other way round. */
export const swapWhere: Rewrite = {
  name: "swap-where",
  roots: ["Where"],
  apply(node, draft) {
    const not = producerOf(node, node.inputs[0], "Not");
    return not && remake(draft, node, [operand(not), node.inputs[2], node.inputs[1]]).outputs;
  },
};
