import { qualifiedOp } from "../../../graph/index.ts";
import { operatorsWith, range, resolveAxis } from "../../../ops/index.ts";
import { reducedAxes } from "../../../ops/reduction/rules.ts";
import { dtypeOf, need } from "../../../passes/composer.ts";
import { isFloat, type Scalar } from "../../../tensor/index.ts";
import { dimsAt, isVariable, type Length, MOST, type Traced, varies } from "../lengths.ts";
import { extremeOf, fixedNumbers, type Rule, type Rules, sameRule } from "../padder.ts";

/** Declines unless each axis is broadcast in every run or in none. A variable may turn out to be 1. */
export function needAligned(lengths: readonly Length[], whole: readonly Length[]): void {
  need(lengths.every((length, axis) => length === 1 || length === whole[whole.length - lengths.length + axis]));
}

const elementwise: Rule = (g, inputs) => {
  for (const input of inputs) needAligned(input?.lengths ?? [], g.lengths);
  return g.same(inputs);
};

/** For operators that work along one axis, where `fill` changes no result. */
const alongAxis =
  (fill: (x: Traced) => Scalar): Rule =>
  (g, [x, ...rest], node) => {
    const given = node.op === "CumSum" ? fixedNumbers(rest[0])[0] : node.attributes.int("axis");
    const axis = resolveAxis(given, x.lengths.length);
    // The padding would win a tie.
    need(!isVariable(x.lengths[axis]) || !node.attributes.flag("select_last_index"));
    return g.same([g.masked(x, fill(x), [axis]), ...rest]);
  };

const least = ({ value }: Traced): Scalar => extremeOf(dtypeOf(value), "least");
const greatest = ({ value }: Traced): Scalar => extremeOf(dtypeOf(value), "greatest");

const reduction =
  (fill: (x: Traced) => Scalar): Rule =>
  (g, [x, axes], node) =>
    g.same([g.masked(x, fill(x), reducedAxes(node, fixedNumbers(axes), x.lengths.length)), axes]);

const mean: Rule = (g, [x, listed], node) => {
  const axes = reducedAxes(node, fixedNumbers(listed), x.lengths.length);
  const lengths = axes.map((axis) => x.lengths[axis]);
  if (!lengths.some(isVariable)) return g.same([x, listed]);
  const dtype = dtypeOf(x.value);
  need(isFloat(dtype));
  const sum = g.reduce("Sum", g.masked(x, 0, axes), axes, node.attributes.flag("keepdims"));
  // Ones are summed, since a narrow float could not hold their count as an input.
  const ones = g.expand(g.scalar(dtype, 1), dimsAt(MOST, lengths));
  return g.over(sum, g.reduce("Sum", g.masked({ value: ones, lengths }, 0), range(lengths.length), false));
};

const matrixProduct: Rule = (g, [a, b, ...zeroPoints], node) => {
  const [aRank, bRank] = [a.lengths.length, b.lengths.length];
  const batch = g.lengths.slice(0, Math.max(aRank, bRank, 2) - 2);
  for (const { lengths } of [a, b]) needAligned(lengths.slice(0, -2), batch);
  need(node.op === "MatMul" || !(isVariable(a.lengths.at(-1)) || zeroPoints.some(varies)));
  // Zeros on one side are not enough, since the other may hold a NaN.
  return g.same([g.masked(a, 0, [aRank - 1]), g.masked(b, 0, [Math.max(bRank - 2, 0)]), ...zeroPoints]);
};

/** For operators that treat each row of their first input by itself. */
const byRows: Rule = (g, [x, ...rest], node) => {
  need(!isVariable(x.lengths.at(-1)) && !rest.some(varies));
  need(qualifiedOp(node) === "com.microsoft.MatMulNBits" || x.lengths.length === 2);
  return g.same([x, ...rest]);
};

const quantization: Rule = (g, [x, scale, zeroPoint], { attributes }) => {
  need(!varies(scale) && !varies(zeroPoint));
  const isPerTensor = scale.lengths.every((length) => length === 1) && !attributes.flag("block_size");
  need(isPerTensor || !isVariable(x.lengths.at(attributes.int("axis"))));
  return g.same([x, scale, zeroPoint]);
};

export const arithmetic: Rules = {
  ...sameRule(
    operatorsWith(({ isCanonical, isElementwise }) => isCanonical && isElementwise),
    elementwise,
  ),
  ...sameRule(["QuantizeLinear", "DequantizeLinear"], quantization),
  ...sameRule(["MatMul", "MatMulInteger"], matrixProduct),
  ...sameRule(
    ["", "Classifier", "Regressor"].map((kind) => `ai.onnx.ml.TreeEnsemble${kind}`),
    byRows,
  ),
  "com.microsoft.MatMulNBits": byRows,
  Gemm(g, [a, b, c], { attributes }) {
    needAligned(c?.lengths ?? [], g.lengths);
    const [aDepth, bDepth] = [attributes.flag("transA") ? 0 : 1, attributes.flag("transB") ? 1 : 0];
    return g.same([g.masked(a, 0, [aDepth]), g.masked(b, 0, [bDepth]), c]);
  },
  Softmax: alongAxis(least),
  ArgMax: alongAxis(least),
  ArgMin: alongAxis(greatest),
  CumSum: alongAxis(() => 0),
  TopK(g, [x, count], { attributes }) {
    need(!varies(count) && !isVariable(x.lengths.at(attributes.int("axis"))));
    return g.same([x, count]);
  },
  ReduceSum: reduction(() => 0),
  ReduceProd: reduction(() => 1),
  ReduceMax: reduction(least),
  ReduceMin: reduction(greatest),
  ReduceMean: mean,
};
