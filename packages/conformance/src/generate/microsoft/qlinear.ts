import { type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { Sketch } from "../sketch.ts";
import { imageDims, slidingWindow } from "../windows.ts";
import { allowOneStep, type Byte, byteDType, codes, flag, type Inputs, microsoft, scale, zeroPoint } from "./parts.ts";

/** A scale and a zero point, which is left out with this probability. */
function parameters(s: Sketch, dtype: Byte, absence = 0): Inputs {
  allowOneStep(s);
  return [scale(s), s.maybe(() => zeroPoint(s, dtype), 1 - absence)];
}

function quantizedInput(s: Sketch, dtype: Byte, dims: readonly number[], absence = 0): Inputs {
  return [codes(s, dtype, dims), ...parameters(s, dtype, absence)];
}

export function qLinearElementwise(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, dims] = [byteDType(s), random.dims()];
  const op = random.pick(["Add", "Mul", "Sigmoid", "LeakyRelu", "Where"]);
  const absence = op === "Where" ? 0 : 0.3;
  const operands = /Add|Mul|Where/.test(op) ? random.shuffle([dims, random.narrowed(dims)]) : [dims];
  const inputs = [
    ...(op === "Where" ? [s.input("bool", random.narrowed(dims))] : []),
    ...operands.flatMap((each) => quantizedInput(s, dtype, each, absence)),
    ...parameters(s, dtype, absence),
  ];
  return microsoft(s, `QLinear${op}`, inputs, op === "LeakyRelu" ? { alpha: s.maybe(() => random.float(-1, 2)) } : {});
}

export function qLinearPool(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, channels_last, isGlobal] = [byteDType(s), flag(s), random.chance(0.3)];
  const [batch, channels, ...sides] = imageDims(s, random.pick([1, 2, 2, 3]));
  const dims = channels_last ? [batch, ...sides, channels] : [batch, channels, ...sides];
  const absence = isGlobal ? 0 : 0.3;
  const inputs = [...quantizedInput(s, dtype, dims, absence), ...parameters(s, dtype, absence)];
  if (isGlobal) return microsoft(s, "QLinearGlobalAveragePool", inputs, { channels_last });
  const window = slidingWindow(s, sides, { dilates: false });
  const ceil_mode = window.auto_pad === undefined ? flag(s) : undefined;
  return microsoft(s, "QLinearAveragePool", inputs, {
    ...window,
    channels_last,
    ceil_mode,
    count_include_pad: flag(s),
  });
}

export function qLinearSoftmax(s: Sketch): readonly GraphValue[] {
  const [dtype, dims] = [byteDType(s), s.random.dims(s.random.int(1, 4), 200)];
  const output = [
    s.scalar("float32", s.random.pick([1 / 256, 1 / 256, 1 / 100])),
    s.scalar(dtype, dtype === "uint8" ? 0 : -128),
  ];
  const attributes = { axis: s.maybe(() => s.random.axis(dims.length), 0.7), opset: s.random.pick([1, 11, 13, 21]) };
  return microsoft(s, "QLinearSoftmax", [...quantizedInput(s, dtype, dims, 0.3), ...output], attributes);
}

export function qLinearConcat(s: Sketch): readonly GraphValue[] {
  const [dtype, dims] = [byteDType(s), s.random.dims(s.random.int(1, 4), 200)];
  const axis = s.random.axis(dims.length);
  const parts = range(s.random.int(1, 3)).flatMap(() => quantizedInput(s, dtype, dims.with(axis, s.random.size(5))));
  return microsoft(s, "QLinearConcat", [...parameters(s, dtype), ...parts], { axis });
}

export function quantizeOrBack(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dims, isBack] = [random.dims(), random.chance()];
  const dtype = random.pick(["uint8", "int8", "uint16", "int16"]);
  const axis = s.maybe(() => random.axis(dims.length));
  const perChannel = axis === undefined ? [] : [dims.at(axis) ?? 1];
  const zero = s.maybe(() => s.operand(dtype, perChannel), 0.8);
  // Dividing by a power of two is exact, so that no tie depends on how it is done.
  const steps = isBack
    ? scale(s, perChannel)
    : s.constant(
        tensorOf(
          "float32",
          perChannel,
          range(perChannel[0] ?? 1).map(() => 2 ** -random.int(3, 7)),
        ),
      );
  const x = isBack ? s.input(dtype, dims, [0, 127]) : s.input("float32", dims, [-4, 4]);
  return microsoft(s, isBack ? "DequantizeLinear" : "QuantizeLinear", [x, steps, zero], { axis });
}
