// What the engine's integer kernels assume of the quantize and dequantize nodes that they replace.
import { dtypeInfo, fromStart, type GraphValue, type Node, numbersOf, scalarOf } from "@sardonyx/core/kit";
import { mayHaveOneClass } from "../microsoft-faults.ts";
import { sourceOf } from "./source.ts";

const LAYERS = ["Conv", "ConvTranspose", "Gemm", "MatMul"];
/** Quantizers work a bias's scale out in float32 or float64, so it differs from the product by a rounding at most. */
const SCALE_TOLERANCE = 1e-5;

const dequantizerOf = (value: GraphValue | undefined): Node | undefined => sourceOf(value, "DequantizeLinear");
const scalesOf = (node: Node | undefined): number[] | undefined => numbersOf(node?.inputs[1]);
const isPerTensor = ({ inputs }: Node): boolean => inputs[1]?.dims?.every((dim) => dim === 1) === true;

/** Clamps are dropped, and maxima taken of the integers, as if a larger integer stood for a larger number. */
function reversesOrder(node: Node | undefined): boolean {
  return node !== undefined && node.inputs[0]?.constant === undefined && scalesOf(node)?.some((s) => s <= 0) === true;
}

/** The kernels add a bias's integers to those of the product, as if it had the product's scale and no zero point. */
function isOddBias(bias: Node, layer: Node): boolean {
  const [xScales, wScales] = [0, 1].map((i) => scalesOf(dequantizerOf(layer.inputs[i])));
  const scales = scalesOf(bias);
  if (xScales?.length !== 1 || wScales === undefined || scales === undefined) return true;
  if (bias.inputs[2] !== undefined && !numbersOf(bias.inputs[2])?.every((zero) => zero === 0)) return true;
  const longer = scales.length > wScales.length ? scales : wScales;
  return longer.some((_, i) => {
    const ratio = scales[i % scales.length] / (xScales[0] * wScales[i % wScales.length]);
    return !(Math.abs(ratio - 1) <= SCALE_TOLERANCE);
  });
}

function outputAxisOf(layer: Node, rank: number): number {
  if (layer.op === "Conv" || layer.attributes.flag("transB")) return 0;
  return layer.op === "MatMul" ? rank - 1 : 1;
}

/** The kernels take one scale for the input, and for the weights one, or one for each output channel. */
function hasOddOperands(layer: Node): boolean {
  const [x, w] = [0, 1].map((i) => dequantizerOf(layer.inputs[i]));
  if (x === undefined) return false;
  // The engine would quantize float weights by itself.
  if (w === undefined || !isPerTensor(x)) return true;
  if (isPerTensor(w)) return false;
  const rank = w.inputs[0]?.dims?.length;
  if (rank === undefined || w.attributes.flag("block_size")) return true;
  const axis = fromStart(w.attributes.int("axis", 1), rank);
  const between = layer.inputs[1]?.producer;
  if (between === w) return axis !== outputAxisOf(layer, rank);
  if (rank !== 2 || !between?.is("Transpose") || between.inputs[0]?.producer !== w) return true;
  return between.attributes.ints("perm", [1, 0])[outputAxisOf(layer, rank)] !== axis;
}

/** The integer Softmax rounds its output's scale to one over a whole number, and can overflow above its zero point. */
function fitsSoftmax({ inputs: [, scale, zero], outputs: [{ dtype }] }: Node): boolean {
  const least = dtype !== null && dtypeInfo[dtype].kind === "int" ? -128 : 0;
  return (zero === undefined ? 0 : scalarOf(zero)) === least && Math.abs(1 / (scalarOf(scale) ?? 1) - 255.5) < 1;
}

/** The integer Where reads its scales and zero points as it is built, and dies if a run is to give one. */
function hasFedParameters({ inputs }: Node): boolean {
  return inputs.slice(1).some((parameter) => parameter !== undefined && parameter.constant === undefined);
}

function layerOfBias(input: GraphValue, reader: Node): Node | undefined {
  if (reader.is(...LAYERS)) return input === reader.inputs[2] ? reader : undefined;
  // The engine makes a Gemm of a MatMul and an Add.
  const other = reader.is("Add", "Sum") ? reader.inputs.find((term) => term !== input) : undefined;
  return sourceOf(other, "MatMul") ?? sourceOf(other, "Gemm");
}

export function isMisfusedQuantized(input: GraphValue, reader: Node): boolean {
  if (reader.op === "QuantizeLinear" && input === reader.inputs[0]) {
    const softmax = sourceOf(input, "Softmax");
    if (reversesOrder(reader) || (softmax && (!fitsSoftmax(reader) || mayHaveOneClass(softmax)))) return true;
    if (sourceOf(input, "Where") && hasFedParameters(reader)) return true;
  }
  if (input.producer?.op === "DequantizeLinear" && reversesOrder(input.producer)) return true;
  const dequantizer = dequantizerOf(input);
  if (dequantizer === undefined) return false;
  // The integer AveragePool counts the taps that overhang the padding.
  if (reader.is("AveragePool"))
    return reader.attributes.flag("ceil_mode") && reader.attributes.flag("count_include_pad");
  if (reader.is("Where")) return hasFedParameters(dequantizer);
  const layer = dequantizer.inputs[0]?.dtype === "int32" ? layerOfBias(input, reader) : undefined;
  if (layer !== undefined) return isOddBias(dequantizer, layer);
  return reader.is(...LAYERS) && input === reader.inputs[0] && hasOddOperands(reader);
}
