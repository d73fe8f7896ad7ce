import { fail, quote } from "../../errors/index.ts";
import { type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type DType, tensorType } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { badAttribute, expectDim, productOfDims } from "../dims.ts";
import { dimsOfLeastRank } from "../operand-checks.ts";
import { categories, classLabels, encoderList, vocabulary } from "./lists.ts";
import { rowCount } from "./predictors.ts";

function checkKeyType({ name, dtype }: GraphValue, keys: DType): void {
  if (dtype === null || (dtype === "string") === (keys === "string")) return;
  fail("InvalidDType", `${quote(name)} is ${dtype}, but the keys that it is looked up in are ${keys}.`);
}

export function floatsLikeInputRule(node: RuleContext): Fact[] {
  return [tensorFact("float32", node.input(0).dims)];
}

export function arrayFeatureExtractorRule(node: RuleContext): Fact[] {
  const [dims, indexDims] = [dimsOfLeastRank(node.input(0), 1), node.input(1).dims];
  const rows = dims?.length === 1 ? [1] : dims?.slice(0, -1);
  return [tensorFact(node.input(0).dtype, rows ? [...rows, indexDims && productOfDims(indexDims)] : null)];
}

export function categoryMapperRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  return [tensorFact(dtype && (dtype === "string" ? "int64" : "string"), dims)];
}

export function labelEncoderRule(node: RuleContext): Fact[] {
  if (node.opset < 2) return categoryMapperRule(node);
  checkKeyType(node.input(0), encoderList(node.attributes, "keys").dtype);
  return [tensorFact(encoderList(node.attributes, "values").dtype, node.input(0).dims)];
}

export function oneHotEncoderRule(node: RuleContext): Fact[] {
  const [input, { dtype, length }] = [node.input(0), categories(node.attributes)];
  checkKeyType(input, dtype);
  return [tensorFact("float32", input.dims && [...input.dims, length])];
}

export function featureVectorizerRule(node: RuleContext): Fact[] {
  const widths = node.attributes.ints("inputdimensions");
  if (widths.length !== node.inputs.length || widths.some((width) => width < 0)) {
    badAttribute(`the attribute "inputdimensions" is [${widths}], expected a size for each of its inputs.`);
  }
  const [rows] = widths.map((_, i) => {
    const input = node.input(i);
    const first = rowCount(node.input(0));
    return input.dims !== null && input.dims.length > 1 ? expectDim(input, 0, first) : first;
  });
  return [tensorFact("float32", [rows, widths.reduce((sum, width) => sum + width)])];
}

export function dictVectorizerRule(node: RuleContext): Fact[] {
  const { type } = node.input(0);
  const dtype = type.kind === "map" && type.value.kind === "tensor" ? type.value.dtype : null;
  return [tensorFact(dtype, [1, vocabulary(node.attributes).length])];
}

const CAST_DTYPES = { TO_FLOAT: "float32", TO_STRING: "string", TO_INT64: "int64" } as const;

export function castMapRule({ attributes }: RuleContext): Fact[] {
  const dtype = CAST_DTYPES[attributes.choice("cast_to", ["TO_FLOAT", "TO_STRING", "TO_INT64"])];
  const isSparse = attributes.choice("map_form", ["DENSE", "SPARSE"]) === "SPARSE";
  return [tensorFact(dtype, [1, isSparse ? attributes.int("max_map") : null])];
}

export function zipMapRule(node: RuleContext): Fact[] {
  const labels = classLabels(node.attributes);
  dimsOfLeastRank(node.input(0), 1);
  expectDim(node.input(0), -1, labels.length, "for its labels");
  return [
    { type: { kind: "sequence", element: { kind: "map", key: labels.dtype, value: tensorType("float32", []) } } },
  ];
}
