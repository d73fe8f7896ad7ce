import { type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { dimsOfRank, multiplyDims } from "../dims.ts";
import { checkDims, positiveInt } from "../operand-checks.ts";
import { recurrenceOf } from "./recurrence.ts";

export function recurrentRule(node: RuleContext): Fact[] {
  const { passes, gates, batchFirst } = recurrenceOf(node);
  const [x, weights, recurrentWeights, bias, lengths, initialHidden, initialCell, peepholes] = node.inputs;
  const directions = passes.length;
  const [first, second, features] = dimsOfRank(node.input(0), 3);
  const [steps, sequences] = batchFirst ? [second, first] : [first, second];
  const stated = node.attributes.has("hidden_size") ? positiveInt(node.attributes, "hidden_size") : null;
  const [, , hidden] = checkDims(recurrentWeights, [directions, null, stated]);
  const rows = multiplyDims(gates, hidden);
  checkDims(recurrentWeights, [directions, rows, hidden]);
  checkDims(weights, [directions, rows, features]);
  checkDims(bias, [directions, multiplyDims(2, rows)]);
  checkDims(peepholes, [directions, multiplyDims(3, hidden)]);
  const [batch] = checkDims(lengths, [sequences]);
  const state = batchFirst ? [batch, directions, hidden] : [directions, batch, hidden];
  checkDims(initialHidden, state);
  checkDims(initialCell, state);
  const all = batchFirst ? [batch, steps, directions, hidden] : [steps, ...state];
  const dtype = x?.dtype ?? weights?.dtype ?? null;
  return [all, state, state].slice(0, node.outputCount).map((dims) => tensorFact(dtype, dims));
}
