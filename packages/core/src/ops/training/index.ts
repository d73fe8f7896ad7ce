import { fail } from "../../errors/index.ts";
import { tensorFact } from "../../graph/index.ts";
import type { OperatorFamily, ShapeRule } from "../definition.ts";
import { broadcastDims, range } from "../dims.ts";
import { checkFloat, checkOneElement } from "../operand-checks.ts";
import { loweredIn } from "../traits.ts";

/**
 * After the rate and the step count come all the tensors to train, all their gradients, then each kind of their state.
 * The outputs are the same lists without the gradients.
 */
function optimizerRule(stateKinds: number): ShapeRule {
  return (node) => {
    const count = node.outputCount / (1 + stateKinds);
    if (!Number.isInteger(count) || node.inputs.length !== 2 + count * (2 + stateKinds)) {
      const expected = `2 + ${2 + stateKinds}n inputs and ${1 + stateKinds}n outputs for n tensors`;
      fail(
        "InvalidGraph",
        `it has ${node.inputs.length} inputs and ${node.outputCount} outputs, expected ${expected}.`,
      );
    }
    for (const scalar of [node.input(0), node.input(1)]) checkOneElement(scalar);
    for (const index of range(node.inputs.length - 2, 2)) checkFloat(node.input(index));
    return range(node.outputCount).map((output) => {
      const operands = range(2 + stateKinds).map((kind) => node.input(2 + kind * count + (output % count)));
      return tensorFact(operands[0].dtype, operands.map(({ dims }) => dims).reduce(broadcastDims));
    });
  };
}

export const training: OperatorFamily = {
  domain: "ai.onnx.preview.training",
  traits: loweredIn("training"),
  operators: { Adagrad: optimizerRule(1), Adam: optimizerRule(2), Momentum: optimizerRule(1) },
  kernels: () => import("./kernels.ts"),
};
