import { type Expansion, type Expansions, need, range, scalarOf } from "@sardonyx/core/kit";
import { needOpset, redo } from "../redo.ts";

/**
 * Cuts or pads the signal to the length of its transform. The engines misread half a spectrum of any other size. And they
 * take a length that only a run gives to be the signal's own, so that a buffer of the wrong size is used again.
 */
const fitSignal: Expansion = (g, inputs, node) => {
  const [x, length, axisInput] = inputs;
  const isFromHalf = node.attributes.flag("inverse") && node.attributes.flag("onesided");
  need(length !== undefined && (isFromHalf || length.constant === undefined));
  needOpset(g, 18);
  const stated = axisInput ? g.reshape(axisInput, [1]) : g.ints([node.opset < 20 ? node.attributes.int("axis") : -2]);
  const shape = g.op("Shape", [x]);
  const axis = g.math("Mod", stated, g.op("Size", [shape]));
  const whole = g.reshape(g.cast(length, "int64"), [1]);
  const wanted = isFromHalf ? g.plus(g.over(whole, 2), 1) : whole;
  const cut = g.op("Slice", [x, g.ints([0]), wanted, axis]);
  const missing = g.minus(wanted, g.gather(g.op("Shape", [cut]), axis));
  return redo(g, node, inputs.with(0, g.op("Pad", [cut, g.shape([0, missing]), undefined, axis])));
};

/**
 * A real signal's first bin is real, as is the middle one of an even length. The engines leave rounding noise in their
 * imaginary parts, whose sign then decides between a phase of π and one of -π.
 */
const keepBinsReal: Expansion = (g, inputs, node) => {
  const [signal, , window, frameLength] = inputs;
  need(signal.dims?.length === 2 || signal.dims?.[2] === 1);
  const stated = window?.dims?.[0] ?? scalarOf(frameLength);
  const length = need(typeof stated === "number" && stated);
  const bins = node.attributes.flag("onesided") ? Math.floor(length / 2) + 1 : length;
  const mask = range(bins).flatMap((bin) => [1, (2 * bin) % length === 0 ? 0 : 1]);
  return g.times(redo(g, node, inputs)[0], g.tensor(need(signal.dtype), [bins, 2], mask));
};

export const fourierCorrections: Expansions = { DFT: fitSignal, STFT: keepBinsReal };
