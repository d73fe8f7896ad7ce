import type { GraphValue, Node } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { isFixed } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { lpNorm, onFloats, reduceLike, spatialAxes } from "../arithmetic.ts";
import { inverseDeviation, momentsOf, trailingAxes } from "../normalization.ts";
import { groupNorms } from "./group-norms.ts";
import { groupedMatMul } from "./grouped-matmul.ts";

function logSumExp(g: Composer, x: GraphValue, node: Node): GraphValue {
  // A finite shift, since infinity minus itself is NaN.
  const largest = x.dtype === "float64" ? Number.MAX_VALUE : 3.4028234e38;
  const shift = g.math("Clip", reduceLike(g, node, "ReduceMax", x, 1), -largest, largest);
  const sum = reduceLike(g, node, "ReduceSum", g.math("Exp", g.minus(x, shift)), 1);
  const kept = g.plus(g.math("Log", sum), shift);
  if (node.attributes.flag("keepdims")) return kept;
  const { dims } = node.outputs[0];
  return isFixed(dims) ? g.reshape(kept, dims) : reduceLike(g, node, "ReduceSum", kept);
}

const rmsNormalization: Expansion = (g, [x, scale], node) => {
  const factor = inverseDeviation(g, g.reduce("Mean", g.times(x, x), trailingAxes(x, node)), node);
  return [g.times(g.cast(g.times(x, factor), dtypeOf(scale)), scale), factor];
};

export const expansions: Expansions = {
  DepthToSpace(g, [x], { attributes }) {
    const block = attributes.int("blocksize");
    const [batch, channels, height, width] = g.sizes(x);
    const depth = g.combine("Div", channels, block * block);
    const blocks =
      attributes.string("mode") === "CRD"
        ? g.transpose(g.reshape(x, [batch, depth, block, block, height, width]), [0, 1, 4, 2, 5, 3])
        : g.transpose(g.reshape(x, [batch, block, block, depth, height, width]), [0, 3, 4, 1, 5, 2]);
    return g.reshape(blocks, [batch, depth, g.product([height, block]), g.product([width, block])]);
  },

  SpaceToDepth(g, [x], { attributes }) {
    const block = attributes.int("blocksize");
    const [batch, channels, ...area] = g.sizes(x);
    const [height, width] = area.map((size) => g.combine("Div", size, block));
    const perm = attributes.string("mode", "DCR") === "DCR" ? [0, 3, 5, 1, 2, 4] : [0, 1, 3, 5, 2, 4];
    const blocks = g.transpose(g.reshape(x, [batch, channels, height, block, width, block]), perm);
    return g.reshape(blocks, [batch, g.product([channels, block * block]), height, width]);
  },

  ...inFloat32({
    ...groupNorms,
    RMSNormalization: rmsNormalization,
    SimplifiedLayerNormalization: rmsNormalization,
    GroupedMatMul: groupedMatMul,
    ReduceLogSum: onFloats((g, x, node) => g.math("Log", reduceLike(g, node, "ReduceSum", x))),
    ReduceLogSumExp: onFloats(logSumExp),
    GlobalLpPool: (g, [x], { attributes }) =>
      lpNorm(g, x, attributes.int("p"), (terms) => g.reduce("Sum", terms, spatialAxes(x))),

    MeanVarianceNormalization(g, [x], { attributes }) {
      const axes = attributes.ints("axes");
      const { centred, variance } = momentsOf(g, x, axes.length > 0 ? axes : range(rankOf(x)));
      return g.over(centred, g.plus(g.math("Sqrt", variance), attributes.float("epsilon", 1e-9)));
    },

    LpNormalization(g, [x], { attributes }) {
      const norm = lpNorm(g, x, attributes.int("p"), (terms) => g.reduce("Sum", terms, [attributes.int("axis")]));
      return g.where(g.math("Equal", norm, 0), 0, g.over(x, norm));
    },
  }),
};
