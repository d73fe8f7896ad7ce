const FRAME = 1024;
const HOP = 256;
const BINS = FRAME / 2 + 1;

const cosines = Float64Array.from({ length: FRAME }, (_, i) => Math.cos((2 * Math.PI * i) / FRAME));
const sines = Float64Array.from({ length: FRAME }, (_, i) => Math.sin((2 * Math.PI * i) / FRAME));

/** Stockham's transform, which moves between two buffers and so needs no reordering. */
function spectrum(frame: Float64Array): [real: Float64Array, imaginary: Float64Array] {
  let [re, im, nextRe, nextIm]: Float64Array[] = [frame, ...[0, 1, 2].map(() => new Float64Array(FRAME))];
  for (let stride = 1; stride < FRAME; stride *= 2) {
    for (let a = 0, b = FRAME / 2; b < FRAME; a++, b++) {
      const turn = a - (a % stride);
      const [dRe, dIm, to] = [re[a] - re[b], im[a] - im[b], a + turn];
      nextRe[to] = re[a] + re[b];
      nextIm[to] = im[a] + im[b];
      nextRe[to + stride] = dRe * cosines[turn] + dIm * sines[turn];
      nextIm[to + stride] = dIm * cosines[turn] - dRe * sines[turn];
    }
    [re, im, nextRe, nextIm] = [nextRe, nextIm, re, im];
  }
  return [re, im];
}

/** The magnitudes of Hann-windowed frames, over `length` samples of which those past the sound's end are silent. */
export function spectrogram(sound: Float32Array, length: number): Float32Array {
  const frames = Math.ceil(length / HOP);
  const magnitudes = new Float32Array(frames * BINS);
  for (let frame = 0; frame < frames; frame++) {
    const [re, im] = spectrum(cosines.map((cosine, i) => ((sound[frame * HOP + i] ?? 0) * (1 - cosine)) / 2));
    for (let bin = 0; bin < BINS; bin++) magnitudes[frame * BINS + bin] = Math.hypot(re[bin], im[bin]);
  }
  return magnitudes;
}
