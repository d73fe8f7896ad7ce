import type { GraphValue } from "../../../graph/index.ts";
import { convTransposeWindow, convWindow, poolWindow, range, type Window } from "../../../ops/index.ts";
import { resizedAxes } from "../../../ops/sampling/resize.ts";
import { dtypeOf, need } from "../../../passes/composer.ts";
import { sameDims } from "../../../tensor/index.ts";
import { dimsAt, isVariable, MOST, type Point, type Traced, varies } from "../lengths.ts";
import { extremeOf, fixedNumbers, numbersAt, type Padder, type Rule, type Rules, sameRule } from "../padder.ts";

const spatialAxes = ({ lengths }: Traced): number[] => range(lengths.length - 2, 2);

/** `auto_pad` may shift the windows by an amount that depends on the size. */
function requireSameStart(g: Padder, windowAt: (run: Point) => Window): void {
  const { padsBegin } = windowAt(MOST);
  g.require("start", (run) => sameDims(windowAt(run).padsBegin, padsBegin));
}

const isScalar = (value: GraphValue | undefined): boolean => value === undefined || value.dims?.length === 0;

/** Masks the integers behind a dequantized value, so that a backend still finds its integer kernel. */
function zeroed(g: Padder, x: Traced): GraphValue {
  const { producer } = x.value;
  const [stored, scale, zeroPoint] = producer?.is("DequantizeLinear") ? producer.inputs : [];
  const isMaskable = stored?.dtype === "int8" || stored?.dtype === "uint8";
  if (producer === undefined || !isMaskable || !isScalar(scale) || !isScalar(zeroPoint))
    return g.masked(x, 0, spatialAxes(x));
  const masked = g.masked({ ...x, value: stored }, zeroPoint ?? 0, spatialAxes(x));
  return masked === stored ? x.value : g.add({ ...producer, inputs: [masked, scale, zeroPoint] }).outputs[0];
}

const convolution: Rule = (g, [x, ...rest], { op, attributes }) => {
  need(!rest.some(varies));
  const windowOf = op === "ConvTranspose" ? convTransposeWindow : convWindow;
  requireSameStart(g, (run) => windowOf(attributes, dimsAt(run, x.lengths), dimsAt(run, rest[0].lengths)));
  const zeroPoint = op === "ConvInteger" ? rest[1]?.value : undefined;
  return g.same([zeroPoint ? g.masked(x, g.reshape(zeroPoint, []), spatialAxes(x)) : zeroed(g, x), ...rest]);
};

function staysInPads({ input, kernel, strides, dilations, padsBegin, padsEnd, output }: Window): boolean {
  return output.every(
    (size, i) => (size - 1) * strides[i] + (kernel[i] - 1) * dilations[i] < padsBegin[i] + input[i] + padsEnd[i],
  );
}

const pool: Rule = (g, [x], { op, attributes, outputNames }) => {
  need(!outputNames[1]);
  const axes = spatialAxes(x);
  if (!axes.some((axis) => isVariable(x.lengths[axis]))) return g.same([x]);
  const windowAt = (run: Point): Window => poolWindow(attributes, dimsAt(run, x.lengths));
  requireSameStart(g, windowAt);
  const dtype = dtypeOf(x.value);
  const pooled = g.same([g.masked(x, op === "MaxPool" ? extremeOf(dtype, "least") : 0, axes)]);
  if (op === "MaxPool") return pooled;
  if (attributes.flag("count_include_pad")) {
    g.require("whole windows", (run) => staysInPads(windowAt(run)));
    return pooled;
  }
  // The padding was counted, so each mean is divided by the share of its window that is real.
  const lengths = [1, 1, ...x.lengths.slice(2)];
  const ones = g.expand(g.scalar(dtype, 1), dimsAt(MOST, lengths));
  return g.over(pooled[0], g.same([g.masked({ value: ones, lengths }, 0)])[0]);
};

const recurrence: Rule = (g, inputs, { attributes }) => {
  const [x, weights, recurrentWeights, bias, givenSteps, ...states] = inputs;
  need(![weights, recurrentWeights, bias].some(varies));
  const [steps, batch] = attributes.flag("layout") ? [x.lengths[1], x.lengths[0]] : x.lengths;
  if (!isVariable(steps))
    return g.same([x, weights, recurrentWeights, bias, givenSteps && g.masked(givenSteps, 0), ...states]);
  need(givenSteps === undefined);
  const count = MOST.size(batch);
  const realSteps = g.table("steps", "int32", count, (run) => range(count).fill(run.size(steps)));
  return g.same([x, weights, recurrentWeights, bias, realSteps, ...states]);
};

/** Only where the axes that vary keep their size, as a batch does. */
const resize: Rule = (g, [x, region, scales, sizes], { attributes }) => {
  need(attributes.string("coordinate_transformation_mode") !== "tf_crop_and_resize");
  need(attributes.string("keep_aspect_ratio_policy") === "stretch");
  const factors = fixedNumbers(scales);
  resizedAxes({ attributes }, x.lengths.length).forEach((axis, i) => {
    const [before, after] = [x.lengths[axis], g.lengths[axis]];
    need(!(isVariable(before) || isVariable(after)) || (before === after && (factors[i] ?? 1) === 1));
  });
  const target = sizes && g.ints(numbersAt(MOST, sizes));
  // Interpolation may read a neighbour with a weight of 0.
  return g.same([g.masked(x, 0), region, scales, target]);
};

export const layers: Rules = {
  ...sameRule(["Conv", "ConvInteger", "ConvTranspose"], convolution),
  ...sameRule(["MaxPool", "AveragePool"], pool),
  ...sameRule(["RNN", "GRU", "LSTM"], recurrence),
  Resize: resize,
};
