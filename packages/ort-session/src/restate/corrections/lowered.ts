import { isFloat, isInteger, isRevised, type Node, qualifiedOp } from "@sardonyx/core/kit";
import { microsoftFaultOf } from "../microsoft-faults.ts";
import { missesNaNKey } from "./classical.ts";
import { isBeyondVolumes } from "./windows.ts";
import { isForEachRow } from "./zero-points.ts";

/** The engines refuse a mask that is shorter than the keys, and show a masked score as finite. */
function isOddAttention({ inputs: [, , , mask, , , validLengths], outputNames, attributes }: Node): boolean {
  return Boolean(mask && validLengths) || Boolean(outputNames[3] && attributes.flag("is_causal"));
}

/** A sum of products along an empty axis divides by zero, which kills the process. */
function maySumNothing({ attributes, inputs }: Node): boolean {
  const [operands, result] = attributes.string("equation").replaceAll(" ", "").split("->");
  const isSummed = (label: string): boolean => operands.split(label).length > 2 && !result?.includes(label);
  return operands.split(",").some((term, i) => {
    const [before, after = ""] = term.split("...");
    const mayBeEmpty = (label: string, axis: number): boolean => {
      const size = inputs[i]?.dims?.at(axis);
      return isSummed(label) && (typeof size !== "number" || size === 0);
    };
    return [...before].some(mayBeEmpty) || [...after].some((label, at) => mayBeEmpty(label, at - after.length));
  });
}

const onIntegers = ({ inputs }: Node): boolean => isInteger(inputs[0]?.dtype ?? null);

/** A large factor magnifies what `exp(x) - 1` loses near zero. */
const hasLargeAlpha = ({ attributes }: Node): boolean => Math.abs(attributes.float("alpha")) > 16;

const FAULTY = new Map<string, (node: Node) => boolean>([
  ["Attention", isOddAttention],
  // In training it writes the running statistics over its inputs, even if those are weights.
  ["BatchNormalization", ({ attributes }) => attributes.flag("training_mode")],
  ["Celu", hasLargeAlpha],
  // The engine would run it as a Pad that names its axes.
  ["CenterCropPad", () => true],
  ["Einsum", maySumNothing],
  // Its variance is the mean of squares less the squared mean, which cancels to noise when the mean is large.
  ["GroupNormalization", () => true],
  ["Elu", hasLargeAlpha],
  ["GlobalAveragePool", isBeyondVolumes],
  ["GlobalLpPool", isBeyondVolumes],
  ["GlobalMaxPool", isBeyondVolumes],
  ["LayerNormalization", ({ inputs }) => inputs[0]?.dims?.includes(0) === true],
  ["LRN", ({ inputs: [x] }) => x?.dtype === "float64" || x?.dims?.length !== 4],
  ["MaxUnpool", isBeyondVolumes],
  // It matches no index that has a fraction.
  ["OneHot", ({ inputs }) => isFloat(inputs[0]?.dtype ?? null)],
  ["QLinearMatMul", ({ inputs }) => isForEachRow(inputs[1]) || isForEachRow(inputs[2])],
  // These two come down to a ReduceSum, which is then made exact.
  ["ReduceL1", onIntegers],
  ["ReduceSumSquare", onIntegers],
]);

/** Whether the engine lacks this node's domain, or builds it only to fail in the run or to give an answer that is not ONNX's. */
export function needsLowering(node: Node): boolean {
  if (node.domain === "ai.onnx.preview.training" || isRevised(node)) return true;
  if (microsoftFaultOf(node) !== undefined || missesNaNKey(node)) return true;
  return node.definition === undefined && FAULTY.get(qualifiedOp(node))?.(node) === true;
}
