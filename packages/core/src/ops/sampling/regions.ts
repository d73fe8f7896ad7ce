import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { addDims, badAttribute, dimsOfRank, mismatch } from "../dims.ts";
import { checkDims, positiveInt } from "../operand-checks.ts";

export function roiAlignRule(node: RuleContext): Fact[] {
  const { attributes } = node;
  const x = node.input(0);
  attributes.choice("mode", ["avg", "max"]);
  attributes.choice("coordinate_transformation_mode", ["half_pixel", "output_half_pixel"], "output_half_pixel");
  const ratio = attributes.int("sampling_ratio");
  if (ratio < 0) badAttribute(`the attribute "sampling_ratio" is ${ratio}, expected 0 or more.`);
  const [regions] = checkDims(node.input(2), checkDims(node.input(1), [null, 4]).slice(0, 1));
  const bins = ["output_height", "output_width"].map((name) => positiveInt(attributes, name));
  return [tensorFact(x.dtype, [regions, dimsOfRank(x, 4)[1], ...bins])];
}

export function maxRoiPoolRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const bins = node.attributes.ints("pooled_shape");
  if (bins.length !== 2 || bins.some((count) => count < 1)) {
    badAttribute(`the attribute "pooled_shape" is [${bins}], expected two positive numbers.`);
  }
  const [regions] = checkDims(node.input(1), [null, 5]);
  return [tensorFact(x.dtype, [regions, dimsOfRank(x, 4)[1], ...bins])];
}

export function cropRule(node: RuleContext): Fact[] {
  const x = node.input(0);
  const [batch, channels, ...image] = dimsOfRank(x, 4);
  const [border, size] = [node.attributes.ints("border"), node.attributes.ints("scale", [])];
  if (border.length !== 4 || border.some((width) => width < 0)) {
    badAttribute(`the attribute "border" is [${border}], expected the widths at the left, top, right and bottom.`);
  }
  if (size.length !== 0 && size.length !== 2) {
    badAttribute(`the attribute "scale" is [${size}], expected a height and a width.`);
  }
  const cropped = image.map((dim, i) => {
    const needed = border[1 - i] + (size[i] ?? border[3 - i]);
    if (typeof dim === "number" && dim < needed) {
      mismatch(`${quote(x.name)} has size ${dim} on axis ${i + 2}, but the crop needs ${needed}.`);
    }
    return size[i] ?? addDims(dim, -needed);
  });
  return [tensorFact(x.dtype, [batch, channels, ...cropped])];
}
