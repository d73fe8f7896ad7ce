import { type Expansion, type Expansions, type GraphValue, need } from "@sardonyx/core/kit";
import { redo } from "../redo.ts";
import { recurrenceAsScan } from "./scanned-recurrence.ts";

/** The sequence, and the two initial states. */
const BATCHED_INPUTS = [0, 5, 6];

/** The engines' recurrent operators take only the layout that has time first, and fail in the run on float64. */
const correct: Expansion = (g, inputs, node) => {
  const [isBatchFirst, isDouble] = [node.attributes.flag("layout"), inputs[0].dtype === "float64"];
  need(isBatchFirst || isDouble);
  const swap = (value: GraphValue): GraphValue => (isBatchFirst ? g.transpose(value, [1, 0, 2]) : value);
  const timeFirst = inputs.map((input, i) => (input && BATCHED_INPUTS.includes(i) ? swap(input) : input));
  const results = isDouble ? recurrenceAsScan(g, timeFirst, node) : redo(g, node, timeFirst, { layout: undefined });
  return node.outputNames.map((name, i) => {
    if (name === "") return undefined;
    return i === 0 && isBatchFirst ? g.transpose(results[i], [2, 0, 1, 3]) : swap(results[i]);
  });
};

export const recurrentCorrections: Expansions = { RNN: correct, GRU: correct, LSTM: correct };
