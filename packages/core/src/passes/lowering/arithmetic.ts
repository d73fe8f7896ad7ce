import type { GraphValue, Node } from "../../graph/index.ts";
import { range } from "../../ops/index.ts";
import { dtypeInfo, isFloat } from "../../tensor/index.ts";
import { type Composer, dtypeOf, need, rankOf } from "../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../expansion.ts";

const pairwise = (g: Composer, op: string, inputs: readonly GraphValue[]): GraphValue =>
  inputs.reduce((a, b) => g.math(op, a, b));

const extreme: Expansion = (g, inputs, { op }) => pairwise(g, op, need(inputs.length !== 2 && inputs));

/** Reduces `x` as `node` reduces its own input. */
export function reduceLike(g: Composer, node: Node, op: string, x: GraphValue, keepdims?: 1): GraphValue {
  const { attributes, inputs } = node;
  return g.op(op, [x, inputs[1]], {
    keepdims: keepdims ?? attributes.int("keepdims"),
    noop_with_empty_axes: attributes.int("noop_with_empty_axes"),
  });
}

/** For roots and logarithms, which ONNX defines on floats alone. */
export const onFloats =
  (compute: (g: Composer, x: GraphValue, node: Node) => GraphValue): Expansion =>
  (g, [x], node) =>
    g.cast(compute(g, isFloat(x.dtype) ? x : g.cast(x, "float64"), node), dtypeOf(x));

/** The `p`-norm, given a way to sum. */
export function lpNorm(g: Composer, x: GraphValue, p: number, sum: (terms: GraphValue) => GraphValue): GraphValue {
  if (p === 2) return g.math("Sqrt", sum(g.times(x, x)));
  const size = g.math("Abs", x);
  return p === 1 ? sum(size) : g.math("Pow", sum(g.math("Pow", size, p)), 1 / p);
}

export const spatialAxes = (x: GraphValue): number[] => range(Math.max(rankOf(x) - 2, 0), 2);

export const arithmetic: Expansions = {
  Min: extreme,
  Max: extreme,
  GlobalAveragePool: (g, [x]) => g.reduce("Mean", x, spatialAxes(x)),
  GlobalMaxPool: (g, [x]) => g.reduce("Max", x, spatialAxes(x)),
  CastLike: (g, [x, like], { attributes }) =>
    g.op("Cast", [x], { ...Object.fromEntries(attributes), to: dtypeInfo[dtypeOf(like)].code }),

  ...inFloat32({
    Sum: (g, inputs) => pairwise(g, "Add", inputs),
    Mean: (g, inputs) => g.over(pairwise(g, "Add", inputs), inputs.length),
    ReduceL1: (g, [x], node) => reduceLike(g, node, "ReduceSum", g.math("Abs", x)),
    ReduceSumSquare: (g, [x], node) => reduceLike(g, node, "ReduceSum", g.times(x, x)),
    ReduceL2: onFloats((g, x, node) => lpNorm(g, x, 2, (terms) => reduceLike(g, node, "ReduceSum", terms))),
    Gemm(g, [a, b, c], { attributes }) {
      const [alpha, beta] = [attributes.float("alpha"), attributes.float("beta")];
      need(isFloat(a.dtype) || (Number.isInteger(alpha) && Number.isInteger(beta)));
      const oriented = (x: GraphValue, flag: string): GraphValue =>
        attributes.flag(flag) && x.dims?.length !== 1 ? g.moveAxis(x, -1, -2) : x;
      const product = g.times(g.matMul(oriented(a, "transA"), oriented(b, "transB")), alpha);
      return c === undefined || beta === 0 ? product : g.plus(product, g.times(c, beta));
    },
  }),
};
