import type { Fact } from "../../graph/index.ts";
import { tensorType } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { itemType } from "../sequence/sequence.ts";
import { checkBodyOutputs } from "./body.ts";

export function sequenceMapRule(node: RuleContext): Fact[] {
  checkBodyOutputs(node, "body", node.outputCount);
  const inputs = node.inputs.map((_, i) => {
    const value = node.input(i);
    if (i === 0 || value.type.kind === "sequence") return { type: itemType(value) };
    return { type: value.type.kind === "tensor" ? value.type : tensorType(null, null) };
  });
  return node.inferBody("body", inputs).outputs.map(({ type }) => ({ type: { kind: "sequence", element: type } }));
}
