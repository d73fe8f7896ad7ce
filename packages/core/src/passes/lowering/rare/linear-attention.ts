import type { GraphValue } from "../../../graph/index.ts";
import { type Composer, dtypeOf, fixedDim } from "../../composer.ts";
import type { Expansion } from "../../expansion.ts";
import { defaultScale, groupedMatMul, mergeHeads, splitHeads } from "./heads.ts";
import { recurrence, type ScanBody } from "./scan.ts";

/** Gives each head `count` times in a row. */
function repeatHeads(g: Composer, x: GraphValue, count: number): GraphValue {
  const positions = g.iota(fixedDim(x, 1) * count);
  return count === 1 ? x : g.gather(x, g.over(positions, count), 1);
}

export const linearAttention: Expansion = (g, [q, k, v, past, decay, beta], { attributes, outputNames }) => {
  const keyHeads = attributes.int("kv_num_heads");
  const heads = attributes.int("v_num_heads", 0) || keyHeads;
  const queries = repeatHeads(g, splitHeads(g, q, attributes.int("q_num_heads")), heads / keyHeads);
  const keys = repeatHeads(g, splitHeads(g, k, keyHeads), heads / keyHeads);
  const values = splitHeads(g, v, heads);
  const gates = decay ? [g.math("Exp", splitHeads(g, decay, heads))] : [];
  const rates = beta ? [g.unsqueeze(g.transpose(beta, [0, 2, 1]), 3)] : [];
  const column = (row: GraphValue): GraphValue => g.transpose(row, [0, 1, 3, 2]);
  const step: ScanBody = (old, [query, key, value, ...factors]) => {
    const kept = decay ? g.times(old, column(factors[0])) : old;
    const written = beta ? g.times(g.minus(value, g.matMul(key, kept)), factors[gates.length]) : value;
    const state = g.plus(kept, g.times(column(key), written));
    return [state, groupedMatMul(g, query, state), ...(outputNames[2] ? [g.unsqueeze(state, 2)] : [])];
  };
  const first = past ?? g.expand(g.scalar(dtypeOf(q), 0), [g.size(q, 0), heads, g.size(keys, 3), g.size(values, 3)]);
  const [last, output, states] = recurrence(g, first, [queries, keys, values, ...gates, ...rates], 2, step);
  const scale = attributes.float("scale") || defaultScale(g, keys);
  return [g.times(mergeHeads(g, output), scale), last, states && g.moveAxis(states, 2, 1)];
};
