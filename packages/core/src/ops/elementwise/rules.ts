import { fail, quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import {
  allDTypes,
  type Dim,
  type Dims,
  type DType,
  dtypeFromCode,
  dtypeInfo,
  formatDims,
  isInteger,
} from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { broadcastDims, likeFirstInput, mismatch, resolveAxis } from "../dims.ts";
import { trackedFact } from "../lists.ts";
import { elementsIn, followElements } from "./symbolic.ts";

/** One rule for several operators. */
/** The dims under which the second operand broadcasts as in NumPy. Before opset 7, `axis` said where it starts. */
export function alignedDims<Size extends Dim>(
  node: NodeContext,
  rank: number,
  dims: readonly Size[],
): readonly (Size | 1)[] {
  if (node.opset >= 7 || !node.attributes.flag("broadcast") || !node.attributes.has("axis")) return dims;
  if (dims.every((dim) => dim === 1)) return dims;
  const axis = resolveAxis(node.attributes.int("axis"), rank);
  if (axis + dims.length > rank) mismatch(`the dims ${formatDims(dims)} do not fit from axis ${axis} of rank ${rank}.`);
  return [...dims, ...new Array<1>(rank - axis - dims.length).fill(1)];
}

function broadcastFact(node: RuleContext, dtype: DType | null): Fact[] {
  const dims = node.inputs
    .map((_, i) => node.input(i).dims)
    .reduce((a, b) => a && b && broadcastDims(a, alignedDims(node, a.length, b)));
  return [trackedFact(dtype, dims, followElements(node, dtype, dims))];
}

export function arithmeticRule(node: RuleContext): Fact[] {
  return broadcastFact(node, node.inputs.find((input) => input?.dtype)?.dtype ?? null);
}

export function powRule(node: RuleContext): Fact[] {
  return broadcastFact(node, node.input(0).dtype);
}

export function predicateRule(node: RuleContext): Fact[] {
  return broadcastFact(node, "bool");
}

export function whereRule(node: RuleContext): Fact[] {
  return broadcastFact(node, node.input(1).dtype ?? node.input(2).dtype);
}

export function bitShiftRule(node: RuleContext): Fact[] {
  node.attributes.choice("direction", ["LEFT", "RIGHT"]);
  const { name, dtype } = node.input(0);
  if (node.opset < 28 && dtype?.startsWith("int")) {
    fail("InvalidDType", `${quote(name)} is ${dtype}, but signed integers are shifted only from opset 28.`);
  }
  return arithmeticRule(node);
}

/** Checks that an input, if it is present, holds one element. Exporters write scalars with any number of axes. */
export function checkSingle(value: GraphValue | undefined): void {
  if (value?.dims?.some((dim) => typeof dim === "number" && dim !== 1)) {
    mismatch(`${quote(value.name)} has the dims ${formatDims(value.dims)}, expected a single element.`);
  }
}

/** Checks that an input, if it is present, broadcasts to `dims` without enlarging them. */
export function checkBroadcastsTo(
  value: GraphValue | undefined,
  dims: Dims | null,
  own: Dims | null = value?.dims ?? null,
): void {
  if (value === undefined || own === null || dims === null) return;
  const clashes = (dim: Dim, axis: number): boolean => {
    const wanted = dims.at(axis - own.length);
    return typeof dim === "number" && typeof wanted === "number" && dim !== 1 && dim !== wanted;
  };
  if (own.length > dims.length || own.some(clashes)) {
    mismatch(`${quote(value.name)} has the dims ${formatDims(own)}, which do not broadcast to ${formatDims(dims)}.`);
  }
}

export function clipRule(node: RuleContext): Fact[] {
  node.inputs.slice(1).forEach(checkSingle);
  const { dtype } = node.input(0);
  const isWhole = (name: string): boolean => Number.isInteger(node.attributes.optional(name, "float") ?? 0);
  if (isInteger(dtype) && !["min", "max"].every(isWhole))
    fail("InvalidDType", `its bounds are not whole, but its input is ${dtype}.`);
  return likeFirstInput(node);
}

function castTarget(node: RuleContext): DType | null {
  if (node.op === "CastLike") return node.input(1).dtype;
  if (node.opset >= 6) return dtypeFromCode(node.attributes.int("to"));
  const name = node.attributes.string("to");
  const named = allDTypes.find((dtype) => dtypeInfo[dtype].onnxName === name.toLowerCase());
  return named ?? fail("InvalidDType", `the attribute "to" is ${quote(name)}, which is not one of ONNX's types.`);
}

export function castRule(node: RuleContext): Fact[] {
  node.attributes.choice("round_mode", ["up", "down", "nearest"], "up");
  const [{ dims, elements }, dtype] = [node.input(0), castTarget(node)];
  return [trackedFact(dtype, dims, elementsIn(dtype, elements))];
}

export function bitCastRule(node: RuleContext): Fact[] {
  const { name, dtype, dims } = node.input(0);
  const target = dtypeFromCode(node.attributes.int("to"));
  if (target === "string" || (dtype !== null && dtypeInfo[dtype].bits !== dtypeInfo[target].bits)) {
    fail("InvalidDType", `${quote(name)} is ${dtype}, whose bits cannot be read as ${target}: the widths differ.`);
  }
  return [tensorFact(target, dims)];
}
