import type { Node } from "@sardonyx/core";
import { isFloat, isNarrowFloat, range, roundToNarrowFloat } from "@sardonyx/core/kit";
import { take } from "../layout/arrange.ts";
import { checkIntegers, exactFloats, mapOnHost } from "../layout/host.ts";
import { add, binary, clamp, convert, divide, multiply, select, subtract } from "../layout/math.ts";
import { reshape } from "../layout/order.ts";
import { sizeOf, table, type View } from "../layout/view.ts";
import { roundToEven } from "./elementwise.ts";
import { rangeOf, toIntegers, truncate } from "./integers.ts";
import { axisOf, dtypeOf, outputDType, type Translations } from "./translation.ts";

function cast([x]: readonly View[], node: Node): View {
  const [from, to] = [dtypeOf(node.inputs[0]), outputDType(node)];
  if (from === to) return x;
  if (to === "bool" || to === "float32") return convert(x, to);
  if (isNarrowFloat(to)) {
    // No engine has 16-bit floats to round to.
    const round = (values: ArrayLike<number>): Float32Array => {
      const rounded = Float32Array.from(values);
      roundToNarrowFloat(to, rounded);
      return rounded;
    };
    return { ...x, slot: mapOnHost(convert(x, "float32"), x.slot.shape, round).slot };
  }
  if (from === "bool") return convert(x, "int32");
  if (isFloat(from)) return toIntegers(truncate(x), to);
  const [[least, most], source] = [rangeOf(to), rangeOf(from)];
  if (least <= source[0] && most >= source[1]) return x;
  const [, held] = x.trace.engine.integers;
  if (most < held) return toIntegers(exactFloats(x), to);
  if (least === 0) checkIntegers(x, 0, held);
  return x;
}

/** The scale and the zero point as floats that broadcast against `x`. */
function parametersOf([x, scale, zero]: readonly View[], node: Node): View[] {
  const blockSize = node.attributes.int("block_size", 0);
  return [scale, zero ?? table(x.trace, "float32", [], [0])].map((given) => {
    const parameter = convert(given, "float32");
    if (sizeOf(parameter) === 1) return reshape(parameter, []);
    const axis = axisOf(node, x);
    if (blockSize === 0) return reshape(parameter, x.dims.slice(axis).fill(1, 1));
    return take(
      parameter,
      axis,
      range(x.dims[axis]).map((position) => Math.floor(position / blockSize)),
    );
  });
}

export const conversions: Translations = {
  Cast: cast,
  DequantizeLinear(inputs, node) {
    const [scale, zero] = parametersOf(inputs, node);
    return multiply(subtract(convert(inputs[0], "float32"), zero), scale);
  },
  QuantizeLinear(inputs, node) {
    const [scale, zero] = parametersOf(inputs, node);
    const [least, most] = rangeOf(outputDType(node));
    const codes = add(roundToEven(divide(convert(inputs[0], "float32"), scale)), zero);
    return convert(select(binary("NotEqual", codes, codes), least, clamp(codes, least, most)), "int32");
  },
};
