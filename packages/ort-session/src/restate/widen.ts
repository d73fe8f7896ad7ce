import { type Draft, type DType, type GraphValue, type Node, operatorOf } from "@sardonyx/core/kit";
import { cast } from "../boundary/glue.ts";
import { redo } from "./redo.ts";

/** For each dtype, one that holds all its values and is likelier to have a kernel. */
const WIDER: Partial<Record<DType, DType>> = {
  float16: "float32",
  bfloat16: "float32",
  float32: "float64",
  bool: "uint8",
  int8: "int32",
  uint8: "int32",
  int16: "int32",
  uint16: "int32",
  int32: "int64",
  uint32: "int64",
};

/** The operators whose meaning depends on the width of their operands. */
const WIDTH_DEPENDENT = /^(Bit(Cast|Shift)|Cast(Like)?)$|Quantize|Dequantize|QLinear|QGemm|Integer/;

/** The operators that give the same bits for uint64 and int64, since they only move, add and multiply. */
const SIGN_BLIND = /^(Where|Cum(Sum|Prod)|Reduce(Sum|Prod)|MatMul|Einsum|Trilu|OneHot|Pad|Tile|Expand|EyeLike)$/;

const firstOperandOf = (node: Node): number => (node.is("Where") ? 1 : node.is("OneHot") ? 2 : 0);

/** Computes a node in another dtype, with Casts around it. */
export function computeIn(draft: Draft, node: Node, other: DType): GraphValue[] {
  const firstOperand = firstOperandOf(node);
  const dtype = node.inputs[firstOperand]?.dtype;
  const inputs = node.inputs.map((input, i) =>
    input && i >= firstOperand && input.dtype === dtype ? cast(draft, input, other) : input,
  );
  return redo(draft, node, inputs).map((output, i) =>
    output.name === "" ? output : cast(draft, output, node.outputs[i].dtype ?? dtype ?? other),
  );
}

/** Computes a node in a wider dtype. Nothing, where that could change its meaning. */
export function widenNode(node: Node, draft: Draft): GraphValue[] | undefined {
  const dtype = node.inputs[firstOperandOf(node)]?.dtype;
  const wider = dtype === "uint64" && SIGN_BLIND.test(node.op) ? "int64" : dtype && WIDER[dtype];
  if (!wider || !operatorOf(node) || WIDTH_DEPENDENT.test(node.op) || node.attributes.subgraphs().length > 0)
    return undefined;
  return computeIn(draft, node, wider);
}
