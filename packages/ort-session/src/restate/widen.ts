import { type Draft, type DType, type GraphValue, type Node, operatorOf } from "@sardonyx/core/internal";
import { cast } from "../boundary/glue.ts";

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

/** Computes a node in a wider dtype, with Casts around it. Nothing, where that could change its meaning. */
export function widenNode(node: Node, draft: Draft): (GraphValue | undefined)[] | undefined {
  const firstOperand = node.is("Where") ? 1 : 0;
  const dtype = node.inputs[firstOperand]?.dtype;
  const wider = dtype && WIDER[dtype];
  if (!wider || !operatorOf(node) || WIDTH_DEPENDENT.test(node.op) || node.attributes.subgraphs().length > 0)
    return undefined;
  const inputs = node.inputs.map((input, i) =>
    i >= firstOperand && input?.dtype === dtype ? cast(draft, input, wider) : input,
  );
  const outputNames = node.outputNames.map((name) => name && draft.freshName());
  return draft
    .add({ ...node, inputs, outputNames })
    .outputs.map((output, i) => (output.name === "" ? undefined : cast(draft, output, node.outputs[i].dtype ?? dtype)));
}
