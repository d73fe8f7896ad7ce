import { type GraphValue, range } from "@sardonyx/core/kit";
import type { AttributeInputs } from "@sardonyx/core/tooling";
import { dimsOf, dtypeOf, type Generators, type Sketch } from "../sketch.ts";

/** Dilations and long strides under `auto_pad`, and pads as wide as the kernel. Every window holds some of the input. */
function awkwardWindow({ random }: Sketch, rank: number): AttributeInputs & { readonly kernel_shape: number[] } {
  const kernel_shape = random.ints(rank, 1, 3);
  const dilations = random.ints(rank, 1, random.pick([1, 3]));
  const window = { kernel_shape, dilations, strides: random.ints(rank, 1, 4) };
  if (random.chance(0.6)) return { ...window, auto_pad: random.pick(["SAME_UPPER", "SAME_LOWER", "VALID"]) };
  const pads = range(2).flatMap(() => kernel_shape.map((taps, i) => random.int(0, (taps - 1) * dilations[i])));
  return { ...window, pads };
}

function image(s: Sketch): GraphValue {
  const dims = [s.random.int(1, 2), 2 * s.random.int(1, 8), ...s.random.ints(s.random.pick([1, 2, 2, 3]), 7, 10)];
  return s.input(s.random.pick(["float32", "float32", "float64"]), dims);
}

function pool(s: Sketch): GraphValue {
  const x = image(s);
  const op = s.random.pick(["MaxPool", "AveragePool", "LpPool"]);
  const window = awkwardWindow(s, dimsOf(x).length - 2);
  const count_include_pad = op === "AveragePool" ? s.random.chance() : undefined;
  s.opset = s.random.pick([19, 22]);
  const y = s.op(op, [x], { ...window, count_include_pad, ceil_mode: s.random.chance(0.4) });
  // The sum fails to load where an engine infers other dims than its kernel gives.
  return s.op("Add", [y, s.input(dtypeOf(y), dimsOf(y))]);
}

function convolution(s: Sketch): GraphValue {
  const x = image(s);
  const [, channels, ...sides] = dimsOf(x);
  const [window, group] = [awkwardWindow(s, sides.length), s.random.int(1, 2)];
  const weight = (dims: readonly number[]): GraphValue => s.weight(dtypeOf(x), dims, [-0.5, 0.5]);
  const bias = s.maybe(() => weight([4]));
  if (s.random.chance(0.2)) {
    const filters = s.weight("uint8", [4, channels / group, ...window.kernel_shape]);
    return s.op("ConvInteger", [s.input("uint8", dimsOf(x)), filters, s.weight("uint8", [])], { ...window, group });
  }
  if (x.dtype === "float64" || s.random.chance(0.6))
    return s.op("Conv", [x, weight([4, channels / group, ...window.kernel_shape]), bias], { ...window, group });
  const w = weight([channels, 4 / group, ...window.kernel_shape]);
  return s.op("ConvTranspose", [x, w, bias], { ...window, group, pads: undefined });
}

export const windowGenerators: Generators = { RarePool: pool, RareConv: convolution };
