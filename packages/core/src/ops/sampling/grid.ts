import { fail, quote } from "../../errors/index.ts";
import { type Attributes, type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { dimsOfRank, expectDim, mismatch, unknownDims } from "../dims.ts";
import { checkDims, dimsOfLeastRank } from "../operand-checks.ts";

export interface GridModes {
  readonly mode: "nearest" | "linear" | "cubic";
  readonly padding: "zeros" | "border" | "reflection";
  readonly alignCorners: boolean;
}

export function gridModes(attributes: Attributes): GridModes {
  // Opset 20 renamed the modes, and files hold either spelling on both sides of it.
  const mode = attributes.choice("mode", ["nearest", "linear", "cubic", "bilinear", "bicubic"]);
  return {
    mode: mode === "bilinear" ? "linear" : mode === "bicubic" ? "cubic" : mode,
    padding: attributes.choice("padding_mode", ["zeros", "border", "reflection"]),
    alignCorners: attributes.flag("align_corners"),
  };
}

export function gridSampleRule(node: RuleContext): Fact[] {
  const [x, grid] = [node.input(0), node.input(1)];
  const { mode } = gridModes(node.attributes);
  if (mode !== "nearest" && x.dtype === "string") {
    fail("InvalidDType", `${quote(x.name)} is string, but the mode ${mode} takes numbers.`);
  }
  const rank = (dimsOfLeastRank(x, 3) ?? dimsOfLeastRank(grid, 3))?.length;
  if (rank === undefined) return [tensorFact(x.dtype, null)];
  const [images, channels] = dimsOfRank(x, rank);
  const [batch, ...positions] = checkDims(grid, [images, ...unknownDims(rank - 2), rank - 2]).slice(0, -1);
  return [tensorFact(x.dtype, [batch, channels, ...positions])];
}

export function affineGridRule(node: RuleContext): Fact[] {
  const theta = node.input(0);
  dimsOfRank(node.input(1), 1);
  const size = node.elements(1);
  const rank = size === undefined ? dimsOfRank(theta, 3)[1] : size.length - 2;
  if (typeof rank !== "number") return [tensorFact(theta.dtype, null)];
  if (rank !== 2 && rank !== 3) mismatch(`the grid would have ${rank} spatial axes, expected 2 or 3.`);
  checkDims(theta, [null, rank, rank + 1]);
  const [images, , ...positions] = size ?? unknownDims(rank + 2);
  const batch = expectDim(theta, 0, images, `as ${quote(node.input(1).name)} says`);
  return [tensorFact(theta.dtype, [batch, ...positions, rank])];
}
