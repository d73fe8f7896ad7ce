import { type DType, integerRange, isFloat, type Tensor, tensorOf } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { floatRounder } from "../elementwise/cast.ts";
import { mapElements } from "../elementwise/map.ts";
import { roundHalfToEven } from "../elementwise/math.ts";
import { numberData, splitAtAxis } from "../strided.ts";
import { statedDType } from "./rules.ts";

/** Turns a value that has been divided by its scale into `dtype`. As in onnxruntime, NaN gives the least integer. */
export function quantizer(dtype: DType, saturate = true): (scaled: number, zeroPoint: number) => number {
  if (isFloat(dtype)) {
    const round = floatRounder(dtype, saturate);
    return (scaled, zeroPoint) => round(scaled + zeroPoint);
  }
  const [least, most] = integerRange(dtype).map(Number);
  return (scaled, zeroPoint) => {
    const code = roundHalfToEven(scaled) + zeroPoint;
    return code > least ? Math.min(code, most) : least;
  };
}

/** Maps the first input to `y`, giving each element the scale and zero point of its tensor, channel or block. */
function mapWithParameters(
  node: KernelContext,
  y: Tensor,
  convert: (x: number, scale: number, zeroPoint: number) => number,
): Tensor[] {
  const [source, scales, target] = [node.tensor(0), node.tensor(1), y].map(numberData);
  const zeroPoints = numberData(node.optionalTensor(2) ?? tensorOf("uint8", [], [0]));
  if (scales.length === 1 && zeroPoints.length === 1) {
    return [mapElements(node.tensor(0), y, (x: number) => convert(x, scales[0], zeroPoints[0]))];
  }
  const [, size, inner] = splitAtAxis(y.dims, resolveAxis(node.attributes.int("axis", 1), y.dims.length));
  const blockSize = node.attributes.int("block_size", 0);
  for (let outer = 0, at = 0; at < source.length; outer++) {
    for (let channel = 0; channel < size; channel++) {
      const block = blockSize && outer * Math.ceil(size / blockSize) + Math.floor(channel / blockSize);
      for (let i = 0; i < inner; i++, at++) {
        const index = blockSize === 0 ? channel : block * inner + i;
        target[at] = convert(source[at], scales[index % scales.length], zeroPoints[index % zeroPoints.length]);
      }
    }
  }
  return [y];
}

export function quantizeLinear(node: KernelContext): Tensor[] {
  const y = node.output(0);
  const quantize = quantizer(y.dtype, node.attributes.int("saturate", 1) !== 0);
  // The division's precision decides on which side of a half the quotient falls. Opset 23 made it the scale's.
  const scaleDType = node.tensor(1).dtype;
  const hasOwnPrecision = node.opset >= 23 && isFloat(scaleDType) && scaleDType !== "float8e8m0";
  const round = floatRounder(statedDType(node.attributes, "precision") ?? (hasOwnPrecision ? scaleDType : "float32"));
  return mapWithParameters(node, y, (x, scale, zeroPoint) => quantize(round(round(x) / round(scale)), zeroPoint));
}

export function dequantizeLinear(node: KernelContext): Tensor[] {
  return mapWithParameters(node, node.output(0), (x, scale, zeroPoint) => (x - zeroPoint) * scale);
}

/** A tensor of codes with what maps them back to real values. */
export interface Quantized {
  readonly codes: Tensor;
  readonly scale: Tensor;
  readonly zeroPoint: Tensor | undefined;
}

export function quantizedInput(
  node: KernelContext,
  codes: number,
  scale: number = codes + 1,
  zeroPoint: number = scale + 1,
): Quantized {
  return { codes: node.tensor(codes), scale: node.tensor(scale), zeroPoint: node.optionalTensor(zeroPoint) };
}

/** Spreads the range of `x`, widened to take in 0, over uint8. A tensor of zeros gets the scale 1. */
export function quantizeDynamically(node: KernelContext, x: Tensor): Quantized {
  let [least, most] = [0, 0];
  for (const value of numberData(x)) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  const scale = most === least ? 1 : Math.fround(Math.fround(most - least) / 255);
  const quantize = quantizer("uint8");
  const zeroPoint = quantize(Math.fround(-least / scale), 0);
  return {
    codes: mapElements(x, node.allocate("uint8", x.dims), (value: number) =>
      quantize(Math.fround(value / scale), zeroPoint),
    ),
    scale: tensorOf("float32", [], [scale]),
    zeroPoint: tensorOf("uint8", [], [zeroPoint]),
  };
}
