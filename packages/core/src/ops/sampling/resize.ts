import { fail, quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, formatDims, isFixed } from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { badAttribute, mismatch, range, resolveAxes, unknownDims } from "../dims.ts";
import { checkDims } from "../operand-checks.ts";

/** A Resize or an Upsample, with a way to read its small inputs. */
export type ResizeNode = Pick<RuleContext, "op" | "opset" | "attributes" | "numbers">;

export type CoordinateMode =
  | "half_pixel"
  | "half_pixel_symmetric"
  | "pytorch_half_pixel"
  | "tf_half_pixel_for_nn"
  | "align_corners"
  | "asymmetric"
  | "tf_crop_and_resize";
export type NearestMode = "round_prefer_floor" | "round_prefer_ceil" | "floor" | "ceil";

export interface ResizeModes {
  readonly mode: "nearest" | "linear" | "cubic";
  readonly coordinates: CoordinateMode;
  /** Before opset 11 there is none: enlarging rounds down, and shrinking rounds up. */
  readonly nearest: NearestMode | undefined;
  readonly policy: "stretch" | "not_larger" | "not_smaller";
}

const isEarly = ({ op, opset }: Pick<NodeContext, "op" | "opset">): boolean => op === "Upsample" || opset < 11;

export function resizeModes(node: Omit<ResizeNode, "numbers">): ResizeModes {
  const { attributes } = node;
  if (isEarly(node)) {
    const mode = attributes.choice("mode", ["nearest", "linear", "bilinear"]) === "nearest" ? "nearest" : "linear";
    return { mode, coordinates: "asymmetric", nearest: undefined, policy: "stretch" };
  }
  const mode = attributes.choice("mode", ["nearest", "linear", "cubic"]);
  if (mode === "nearest" && attributes.flag("antialias")) {
    badAttribute(`the attribute "antialias" needs the mode linear or cubic, but the mode is nearest.`);
  }
  return {
    mode,
    coordinates: attributes.choice("coordinate_transformation_mode", [
      "half_pixel",
      "half_pixel_symmetric",
      "pytorch_half_pixel",
      "tf_half_pixel_for_nn",
      "align_corners",
      "asymmetric",
      "tf_crop_and_resize",
    ]),
    nearest: attributes.choice("nearest_mode", ["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]),
    policy: attributes.choice("keep_aspect_ratio_policy", ["stretch", "not_larger", "not_smaller"], "stretch"),
  };
}

export function resizedAxes({ attributes }: Pick<ResizeNode, "attributes">, rank: number): number[] {
  const axes = attributes.ints("axes", []);
  return axes.length === 0 ? range(rank) : resolveAxes(axes, rank);
}

/** The scales, from wherever this version keeps them, when they are known. */
export function statedScales(node: ResizeNode): readonly number[] | undefined {
  const { opset, attributes } = node;
  if (opset < 7) return [1, 1, attributes.float("height_scale"), attributes.float("width_scale")];
  return opset < 9 ? attributes.floats("scales") : node.numbers(isEarly(node) ? 1 : 2);
}

/** The product is taken in single precision, so that 10 at a scale of 0.7 gives 7. */
export function scaledSize(size: number, scale: number): number {
  return Math.floor(Math.fround(size * scale));
}

/** The one scale that a policy other than "stretch" gives every resized axis. */
export function commonScale(policy: ResizeModes["policy"], input: readonly number[], sizes: readonly number[]): number {
  const ratios = input.map((size, i) => (size === 0 ? 1 : sizes[i] / size));
  return policy === "not_larger" ? Math.min(...ratios) : Math.max(...ratios);
}

function dimsFromScales(node: ResizeNode, input: Dims): Dims {
  const scales = statedScales(node);
  if (scales === undefined) return unknownDims(input.length);
  if (scales.length !== input.length) mismatch(`it has ${scales.length} scales, expected ${input.length}.`);
  if (!scales.every((scale) => scale > 0 && Number.isFinite(scale))) {
    mismatch(`the scales are [${scales}], expected positive numbers.`);
  }
  return input.map((size, i) =>
    scales[i] === 1 ? size : typeof size === "number" ? scaledSize(size, scales[i]) : null,
  );
}

function dimsFromSizes(node: RuleContext, input: Dims, policy: ResizeModes["policy"]): Dims {
  checkDims(node.input(3), [input.length]);
  const sizes = node.elements(3) ?? unknownDims(input.length);
  if (input.some((size, i) => size === 0 && typeof sizes[i] === "number" && sizes[i] > 0)) {
    mismatch(`the empty dims ${formatDims(input)} cannot be resized to ${formatDims(sizes)}.`);
  }
  if (policy === "stretch") return sizes;
  if (!isFixed(input) || !isFixed(sizes)) return unknownDims(input.length);
  const scale = commonScale(policy, input, sizes);
  return input.map((size) => Math.round(size * scale));
}

/** An empty tensor stands for an input that is left out, so with open dims only a run can tell. */
function isGiven(input: GraphValue | undefined): boolean | undefined {
  if (input === undefined || input.dims?.includes(0)) return false;
  return isFixed(input.dims) ? true : undefined;
}

function resizedDims(node: RuleContext, input: Dims, { policy, coordinates }: ResizeModes): Dims {
  if (isEarly(node)) return dimsFromScales(node, input);
  if (coordinates === "tf_crop_and_resize" && isGiven(node.inputs[1])) checkDims(node.input(1), [2 * input.length]);
  const [scales, sizes] = [isGiven(node.inputs[2]), isGiven(node.inputs[3])];
  if (scales !== undefined && scales === sizes) {
    fail("InvalidGraph", `it takes either scales or sizes, but has ${scales ? "both" : "neither"}.`);
  }
  return sizes || scales === false ? dimsFromSizes(node, input, policy) : dimsFromScales(node, input);
}

export function resizeRule(node: RuleContext): Fact[] {
  const { name, dtype, dims } = node.input(0);
  const modes = resizeModes(node);
  if (modes.mode !== "nearest" && (dtype === "string" || dtype === "bool")) {
    fail("InvalidDType", `${quote(name)} is ${dtype}, but the mode ${modes.mode} takes numbers.`);
  }
  const lengthTellsRank = !node.attributes.has("axes");
  const stated = statedScales(node)?.length || node.elements(3)?.length;
  const input = dims ?? (lengthTellsRank && stated ? unknownDims(stated) : null);
  if (input === null) return [tensorFact(dtype, null)];
  const axes = resizedAxes(node, input.length);
  const output: Dim[] = [...input];
  resizedDims(
    node,
    axes.map((axis) => input[axis]),
    modes,
  ).forEach((size, i) => {
    output[axes[i]] = size;
  });
  return [tensorFact(dtype, output)];
}
