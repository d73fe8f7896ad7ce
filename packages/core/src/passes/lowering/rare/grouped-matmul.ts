import type { Expansion } from "../../expansion.ts";

/** A few selections gather their matrices. More would copy each many times, so every group's product is taken. */
export const groupedMatMul: Expansion = (g, [x, given, indices, bias], { attributes }) => {
  const weights = attributes.flag("transB") ? g.transpose(given, [0, 2, 1]) : given;
  const [groups, rows, selections, columns] = [
    g.size(weights, 0),
    g.size(x, 0),
    g.size(indices, 1),
    g.size(weights, 2),
  ];
  const chosen = g.fromStartOnly(g.cast(indices, "int64"), groups);
  const offsets = bias && g.gather(bias, chosen);
  const count = g.product([rows, selections]);
  if (typeof count === "number" && typeof groups === "number" && count > 0 && count < groups) {
    const products = g.matMul(g.unsqueeze(x, 1, 2), g.gather(weights, chosen));
    return g.plus(g.reshape(products, [rows, selections, columns]), offsets);
  }
  const products = g.reshape(g.matMul(x, weights), [g.product([groups, rows]), columns]);
  return g.plus(g.gather(products, g.plus(g.times(chosen, g.count(rows)), g.iota(rows, 1))), offsets);
};
