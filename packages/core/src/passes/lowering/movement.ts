import type { GraphValue } from "../../graph/index.ts";
import { isPure, range } from "../../ops/index.ts";
import { isFixed } from "../../tensor/index.ts";
import { type Composer, dimsOf, need, rankOf, type Size } from "../composer.ts";
import type { Expansion, Expansions } from "../expansion.ts";
import { fromStart, numbersOf } from "../match.ts";

/** A Reshape to the dims that inference found, or else to the sizes that `whenOpen` works out. */
const reshaping =
  (whenOpen: (...given: Parameters<Expansion>) => Size[]): Expansion =>
  (g, inputs, node) => {
    const { dims } = node.outputs[0];
    return g.reshape(inputs[0], isFixed(dims) ? dims : whenOpen(g, inputs, node));
  };

/** The element at `index` of a vector of int64. */
export function sizeAt(g: Composer, vector: GraphValue, index: number): Size {
  return numbersOf(vector)?.[index] ?? g.slice(vector, 0, index, index + 1);
}

export const movement: Expansions = {
  Size: (g, [x]) => g.op("ReduceProd", [g.op("Shape", [x])], { keepdims: 0 }),

  Flatten: reshaping((g, [x], { attributes }) => {
    const axis = fromStart(attributes.int("axis"), rankOf(x));
    const sizes = g.sizes(x);
    return [g.product(sizes.slice(0, axis)), g.product(sizes.slice(axis))];
  }),

  Squeeze: reshaping((g, [x, axes]) => {
    const listed = need(numbersOf(axes)).map((axis) => fromStart(axis, rankOf(x)));
    need(listed.length > 0);
    return g.sizes(x).filter((_, axis) => !listed.includes(axis));
  }),

  Unsqueeze: reshaping((g, [x, axes], { outputs: [y] }) => {
    const listed = need(numbersOf(axes)).map((axis) => fromStart(axis, rankOf(y)));
    const sizes = g.sizes(x);
    let next = 0;
    return dimsOf(y).map((_, axis) => (listed.includes(axis) ? 1 : sizes[next++]));
  }),

  Split(g, [x, lengths], { attributes, outputs }) {
    const axis = attributes.int("axis");
    const count = outputs.length;
    const even = lengths ? 0 : g.combine("Div", g.combine("Add", g.size(x, axis), count - 1), count);
    let end: Size = 0;
    return outputs.map((output, i) => {
      const start = end;
      const known = output.dims?.at(axis);
      end = g.combine("Add", start, typeof known === "number" ? known : lengths ? sizeAt(g, lengths, i) : even);
      return g.slice(x, axis, start, end);
    });
  },

  Tile(g, [x, repeats]) {
    // One axis at a time keeps the rank at 3, where doubling it would pass what some engines allow.
    const sizes = g.sizes(x);
    let tiled = x;
    for (const axis of range(sizes.length).reverse()) {
      const count = sizeAt(g, repeats, axis);
      if (count === 1) continue;
      const rows = g.reshape(tiled, [g.product(sizes.slice(0, axis)), 1, g.product(sizes.slice(axis))]);
      tiled = g.expand(rows, [1, count, 1]);
      sizes[axis] = g.product([sizes[axis], count]);
    }
    return g.reshape(tiled, sizes);
  },

  Dropout(g, [x, ratio], node) {
    need(isPure(node) || numbersOf(ratio)?.[0] === 0);
    return [x, g.op("Expand", [g.scalar("bool", 1), g.op("Shape", [x])])];
  },
};
