import { fail, quote } from "../../errors/index.ts";
import { type Attributes, type Fact, tensorFact } from "../../graph/index.ts";
import type { DType } from "../../tensor/index.ts";
import { attentionDims, softmaxPrecision } from "../attention/rules.ts";
import type { RuleContext } from "../definition.ts";
import { checkDims } from "../operand-checks.ts";

/** The dtype in which the subgraphs see the scores and the probabilities. */
export function modifierDType(attributes: Attributes, query: DType): DType {
  return softmaxPrecision(attributes) ?? (query === "float64" ? query : "float32");
}

export function flexAttentionRule(node: RuleContext): Fact[] {
  const operands = [0, 1, 2].map((i) => node.input(i));
  const { dtype } = operands[0];
  const { batch, heads, queries, keys, valueSize } = attentionDims(operands, 4, node.attributes);
  const scores = [batch, heads, queries, keys];
  const scoreFact = tensorFact(dtype && modifierDType(node.attributes, dtype), scores);
  for (const modifier of ["score_mod", "prob_mod"].filter((name) => node.attributes.has(name))) {
    const { outputs } = node.inferBody(modifier, [scoreFact]);
    if (outputs.length !== 1) fail("InvalidGraph", `${quote(modifier)} has ${outputs.length} outputs, expected 1.`);
    checkDims(outputs[0], scores);
  }
  return [tensorFact(dtype, [batch, heads, queries, valueSize])];
}
