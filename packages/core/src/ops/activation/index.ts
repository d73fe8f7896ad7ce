import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Dim, Dims } from "../../tensor/index.ts";
import { alike, type NodeContext, type OperatorFamily, type RuleContext } from "../definition.ts";
import { dimsOfRank, expectDim, likeFirstInput, resolveAxis } from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { checkDims } from "../operand-checks.ts";
import { anyAttribute, byElement, canonical, loweredIn } from "../traits.ts";

/** The dims under which PRelu's slope broadcasts. Before opset 7, a vector held one slope for each channel. */
export function slopeDims<Size extends Dim>(
  { opset }: NodeContext,
  x: Dims,
  slope: readonly Size[],
): readonly (Size | 1)[] {
  const isPerChannel =
    opset < 7 && slope.length === 1 && x.length > 2 && (typeof x[1] !== "number" || x[1] === slope[0]);
  return isPerChannel ? [slope[0], ...new Array<1>(x.length - 2).fill(1)] : slope;
}

function preluRule(node: RuleContext): Fact[] {
  const [{ dims }, slope] = [node.input(0), node.input(1)];
  checkBroadcastsTo(slope, dims, dims && slope.dims && slopeDims(node, dims, slope.dims));
  return likeFirstInput(node);
}

function softmaxRule(node: RuleContext): Fact[] {
  const { dims } = node.input(0);
  // The old meaning flattens around the axis, which may therefore be the rank itself.
  const axis = node.attributes.int("axis");
  if (dims !== null && !(node.opset < 11 && axis === dims.length)) resolveAxis(axis, dims.length);
  return likeFirstInput(node);
}

function geluRule(node: RuleContext): Fact[] {
  node.attributes.choice("approximate", ["none", "tanh"]);
  return likeFirstInput(node);
}

/** The gate and the value do not broadcast. */
function gatedRule(node: RuleContext): Fact[] {
  const [gate, value] = [node.input(0), node.input(1)];
  if (node.op === "GeGLU") geluRule(node);
  return [tensorFact(gate.dtype ?? value.dtype, gate.dims ? checkDims(value, gate.dims) : value.dims)];
}

function imageScalerRule(node: RuleContext): Fact[] {
  const channels = node.attributes.floats("bias", []).length;
  dimsOfRank(node.input(0), 4);
  if (channels > 0) expectDim(node.input(0), 1, channels, 'like the attribute "bias"');
  return likeFirstInput(node);
}

export const activation: OperatorFamily = {
  domain: "",
  operators: {
    ...alike(["Relu", "Sigmoid"], likeFirstInput, byElement, canonical),
    ...alike(["HardSigmoid", "HardSwish", "LeakyRelu", "Softplus", "Softsign", "Swish"], likeFirstInput, byElement),
    ...alike(
      ["Celu", "Elu", "Mish", "Selu", "Shrink", "ThresholdedRelu"],
      likeFirstInput,
      byElement,
      loweredIn("activations"),
    ),
    ...alike(["Affine", "ParametricSoftplus", "Scale", "ScaledTanh"], likeFirstInput, byElement, anyAttribute),
    ...alike(["Hardmax", "LogCumSumExp"], softmaxRule, loweredIn("activations")),
    ...alike(["GeGLU", "SwiGLU"], gatedRule, loweredIn("activations")),
    Gelu: [geluRule, byElement],
    ImageScaler: [imageScalerRule, anyAttribute],
    LogSoftmax: softmaxRule,
    PRelu: [preluRule, byElement],
    Softmax: [softmaxRule, canonical],
  },
  kernels: () => import("./kernels.ts"),
};
