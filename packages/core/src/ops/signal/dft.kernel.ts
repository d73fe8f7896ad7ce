import { checkLimit } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { numberData, splitAtAxis } from "../strided.ts";
import { type Fft, planFft } from "./fft.ts";

/** The most working memory that a transform takes for each of its points. */
const BYTES_PER_POINT = 256;

function prepare(node: KernelContext, length: number): [fft: Fft, re: Float64Array, im: Float64Array] {
  checkLimit(node.limits, "arenaBytes", BYTES_PER_POINT * length, "the working memory in bytes of its transform");
  return [planFft(length), new Float64Array(length), new Float64Array(length)];
}

export function dft(node: KernelContext): Tensor[] {
  const [input, output] = [node.tensor(0), node.output(0)];
  if (output.data.length === 0) return [output];
  const [x, y] = [numberData(input), numberData(output)];
  const axis = resolveAxis(node.numbers(2)?.[0] ?? node.attributes.int("axis", -2), input.dims.length);
  const [outer, size, inner] = splitAtAxis(input.dims.slice(0, -1), axis);
  const [partsIn, partsOut] = [input, output].map(({ dims }) => dims[dims.length - 1]);
  const isInverse = node.attributes.flag("inverse");
  const bins = output.dims[axis];
  const length = isInverse ? bins : (node.numbers(1)?.[0] ?? size);
  const isHalfSpectrum = partsOut === 1;
  const taken = Math.min(size, isHalfSpectrum ? (length >> 1) + 1 : length);
  const [fft, re, im] = prepare(node, length);
  const scale = isInverse ? 1 / length : 1;
  for (let line = 0; line < outer * inner; line++) {
    const [block, lane] = [Math.floor(line / inner), line % inner];
    re.fill(0);
    im.fill(0);
    for (let i = 0; i < taken; i++) {
      const at = ((block * size + i) * inner + lane) * partsIn;
      re[i] = x[at];
      if (partsIn === 2) im[i] = x[at + 1];
      if (!isHalfSpectrum || i === 0 || 2 * i === length) continue;
      re[length - i] = re[i];
      im[length - i] = -im[i];
    }
    if (isInverse) fft(im, re);
    else fft(re, im);
    for (let i = 0; i < bins; i++) {
      const at = ((block * bins + i) * inner + lane) * partsOut;
      y[at] = re[i] * scale;
      if (partsOut === 2) y[at + 1] = im[i] * scale;
    }
  }
  return [output];
}

export function stft(node: KernelContext): Tensor[] {
  const [signal, output] = [node.tensor(0), node.output(0)];
  const [x, y] = [numberData(signal), numberData(output)];
  const [[, samples, parts = 1], [batch, frames, bins]] = [signal.dims, output.dims];
  const [step, window] = [Number(node.tensor(1).data[0]), node.numbers(2)];
  const length = window?.length ?? node.numbers(3)?.[0] ?? samples;
  if (length === 0) return [output];
  const [fft, re, im] = prepare(node, length);
  for (let frame = 0; frame < batch * frames; frame++) {
    const start = Math.floor(frame / frames) * samples + (frame % frames) * step;
    for (let i = 0; i < length; i++) {
      const weight = window?.[i] ?? 1;
      re[i] = x[(start + i) * parts] * weight;
      im[i] = parts === 2 ? x[(start + i) * parts + 1] * weight : 0;
    }
    fft(re, im);
    for (let i = 0; i < bins; i++) {
      y[2 * (frame * bins + i)] = re[i];
      // These bins of a real signal are real. The sign of rounding noise there would turn a phase of π into -π.
      y[2 * (frame * bins + i) + 1] = parts === 1 && (2 * i) % length === 0 ? 0 : im[i];
    }
  }
  return [output];
}
