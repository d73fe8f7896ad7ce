import type { GraphValue } from "../../../graph/index.ts";
import { type NumberArray, zeros } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart, scalarOf } from "../../match.ts";

/** A transform is a product with a matrix, which may have this many elements. */
const LARGEST_BASIS = 2 ** 24;

const cosineWindow =
  (constant: number, first: number, second = 0): Expansion =>
  (g, [length], { attributes, outputs: [y] }) => {
    const dtype = y.dtype === "float64" ? "float64" : "float32";
    const size = scalarOf(length) ?? g.reshape(g.cast(length, "int64"), [1]);
    const period = g.minus(g.count(size, dtype), attributes.flag("periodic") ? 0 : 1);
    const angle = g.over(g.times(g.iota(size, 0, dtype), 2 * Math.PI), period);
    const wave = (multiple: number, weight: number): GraphValue =>
      g.times(g.math("Cos", g.times(angle, multiple)), weight);
    return g.cast(g.plus(g.plus(wave(1, -first), constant), second === 0 ? 0 : wave(2, second)), dtypeOf(y));
  };

/** Transforms the axis before the last, which holds the real part and perhaps the imaginary one. */
function transformed(g: Composer, x: GraphValue, length: number, inverse: boolean, onesided: boolean): GraphValue {
  const toReal = inverse && onesided;
  const half = Math.floor(length / 2) + 1;
  const [samples, parts] = [Math.min(fixedDim(x, -2), toReal ? half : length), fixedDim(x, -1)];
  const [bins, outputParts] = [onesided && !inverse ? half : length, toReal ? 1 : 2];
  need(samples * parts * bins * outputParts <= LARGEST_BASIS);
  const basis = zeros(dtypeOf(x), [samples * parts, bins * outputParts]);
  const data = basis.data as NumberArray;
  let at = 0;
  for (let sample = 0; sample < samples; sample++) {
    // Each bin of half a spectrum stands for its mirror image too, unless it is its own.
    const weight = (toReal && (2 * sample) % length !== 0 ? 2 : 1) / (inverse ? length : 1);
    for (let part = 0; part < parts; part++) {
      for (let bin = 0; bin < bins; bin++) {
        const angle = ((inverse ? 2 : -2) * Math.PI * ((sample * bin) % length)) / length;
        // Math.sin(Math.PI) is not 0, and would leave noise in a bin that is real.
        const [cos, sin] = [weight * Math.cos(angle), (2 * sample * bin) % length === 0 ? 0 : weight * Math.sin(angle)];
        data[at++] = part === 0 ? cos : -sin;
        if (!toReal) data[at++] = part === 0 ? sin : cos;
      }
    }
  }
  const leading = g.sizes(x).slice(0, -2);
  const rows = g.reshape(g.slice(x, -2, 0, samples), [g.product(leading), samples * parts]);
  return g.reshape(g.matMul(rows, g.constant(basis)), [...leading, bins, outputParts]);
}

const dft: Expansion = (g, [x, given, axisInput], { attributes }) => {
  const axis = fromStart(axisInput ? need(scalarOf(axisInput)) : -2, rankOf(x));
  const [inverse, onesided] = [attributes.flag("inverse"), attributes.flag("onesided")];
  const size = fixedDim(x, axis);
  const length = given ? need(scalarOf(given)) : inverse && onesided ? 2 * (size - 1) : size;
  return g.moveAxis(transformed(g, g.moveAxis(x, axis, -2), length, inverse, onesided), -2, axis);
};

const stft: Expansion = (g, [signal, given, window, frameLength], { attributes }) => {
  const length = window ? fixedDim(window, 0) : need(scalarOf(frameLength));
  const step = scalarOf(given) ?? g.reshape(g.cast(given, "int64"), [1]);
  const count = g.combine("Add", g.combine("Div", g.combine("Sub", g.size(signal, 1), length), step), 1);
  const samples = rankOf(signal) === 2 ? g.unsqueeze(signal, 2) : signal;
  const frames = g.gather(samples, g.plus(g.times(g.iota(count, 1), g.count(step)), g.iota(length)), 1);
  return transformed(g, g.times(frames, window && g.unsqueeze(window, 1)), length, false, attributes.flag("onesided"));
};

export const expansions: Expansions = {
  HannWindow: cosineWindow(0.5, 0.5),
  HammingWindow: (g, inputs, node) =>
    cosineWindow(node.attributes.float("alpha", 25 / 46), node.attributes.float("beta", 21 / 46))(g, inputs, node),
  BlackmanWindow: cosineWindow(0.42, 0.5, 0.08),
  ...inFloat32({ DFT: dft, STFT: stft }),
};
