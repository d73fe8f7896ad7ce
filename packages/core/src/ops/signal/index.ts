import { quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, dtypeFromCode } from "../../tensor/index.ts";
import type { OperatorFamily, RuleContext } from "../definition.ts";
import { dimsOfRank, expectDim, mismatch, resolveAxis, unknownDims } from "../dims.ts";
import { dimsOfLeastRank } from "../operand-checks.ts";
import { decidedBy, loweredIn, superlinear } from "../traits.ts";

/** A scalar input that gives a size. */
function sizeAt(node: RuleContext, index: number, least = 1): Dim {
  const [size = null] = node.numbers(index) ?? node.elements(index) ?? [];
  if (typeof size === "number" && size < least) {
    mismatch(`${quote(node.input(index).name)} is ${size}, expected at least ${least}.`);
  }
  return size;
}

/** How many bins of a real signal's spectrum are not mirror images of others. */
function oneSidedBins(length: Dim): Dim {
  return typeof length === "number" ? Math.floor(length / 2) + 1 : null;
}

function checkComponents({ name, dims }: GraphValue): void {
  const components = dims?.at(-1);
  if (typeof components !== "number" || components === 1 || components === 2) return;
  mismatch(`${quote(name)} has size ${components} on its last axis, expected 1 for real values or 2 for complex ones.`);
}

function dftRule(node: RuleContext): Fact[] {
  const { attributes, inputs } = node;
  const input = node.input(0);
  const dims = dimsOfLeastRank(input, 2);
  if (dims === null) return [tensorFact(input.dtype, null)];
  checkComponents(input);
  const [isOneSided, isInverse] = [attributes.flag("onesided"), attributes.flag("inverse")];
  const components = isOneSided && isInverse ? 1 : 2;
  const stated = inputs[2] === undefined ? attributes.int("axis", -2) : node.numbers(2)?.[0];
  if (stated === undefined) return [tensorFact(input.dtype, [...unknownDims(dims.length - 1), components])];
  const axis = resolveAxis(stated, dims.length);
  if (axis === dims.length - 1) mismatch(`the axis ${stated} is that of the real and imaginary parts.`);
  const size = dims[axis];
  const natural = components === 2 ? size : typeof size === "number" ? 2 * (size - 1) : null;
  const length = inputs[1] === undefined ? natural : sizeAt(node, 1);
  const bins = isOneSided && !isInverse ? oneSidedBins(length) : length;
  return [tensorFact(input.dtype, dims.with(axis, bins).with(-1, components))];
}

function stftRule(node: RuleContext): Fact[] {
  const [signal, window] = [node.input(0), node.inputs[2]];
  // PyTorch leaves out the last axis of a real signal.
  const [batch, samples] = signal.dims?.length === 2 ? signal.dims : dimsOfRank(signal, 3);
  if (signal.dims?.length === 3) checkComponents(signal);
  const step = sizeAt(node, 1);
  const stated = node.inputs[3] === undefined ? null : sizeAt(node, 3);
  if (window !== undefined) dimsOfRank(window, 1);
  const length = window ? expectDim(window, 0, stated, "for its frames") : node.inputs[3] ? stated : samples;
  const isKnown = typeof samples === "number" && typeof length === "number";
  if (isKnown && length > samples)
    mismatch(`a frame has ${length} samples, but ${quote(signal.name)} only ${samples}.`);
  const frames = isKnown && typeof step === "number" ? Math.floor((samples - length) / step) + 1 : null;
  return [
    tensorFact(signal.dtype, [batch, frames, node.attributes.flag("onesided") ? oneSidedBins(length) : length, 2]),
  ];
}

function windowRule(node: RuleContext): Fact[] {
  return [tensorFact(dtypeFromCode(node.attributes.int("output_datatype")), [sizeAt(node, 0, 0)])];
}

function melWeightMatrixRule(node: RuleContext): Fact[] {
  const dims = [oneSidedBins(sizeAt(node, 1)), sizeAt(node, 0, 0)];
  return [tensorFact(dtypeFromCode(node.attributes.int("output_datatype")), dims)];
}

export const signal: OperatorFamily = {
  domain: "",
  operators: {
    BlackmanWindow: [windowRule, decidedBy(0), loweredIn("signal")],
    DFT: [dftRule, decidedBy(1, 2), superlinear, loweredIn("signal")],
    HammingWindow: [windowRule, decidedBy(0), loweredIn("signal")],
    HannWindow: [windowRule, decidedBy(0), loweredIn("signal")],
    MelWeightMatrix: [melWeightMatrixRule, decidedBy(0, 1)],
    STFT: [stftRule, decidedBy(1, 3), superlinear, loweredIn("signal")],
  },
  kernels: () => import("./kernels.ts"),
};
