/** Replaces a complex signal with its discrete Fourier transform. Swapping the arguments gives the unscaled inverse. */
export type Fft = (real: Float64Array, imaginary: Float64Array) => void;

function tabulate(length: number, angleOf: (index: number) => number): [cosines: Float64Array, sines: Float64Array] {
  const angles = new Float64Array(length).map((_, i) => angleOf(i));
  return [angles.map(Math.cos), angles.map(Math.sin)];
}

function swap(values: Float64Array, i: number, j: number): void {
  [values[i], values[j]] = [values[j], values[i]];
}

function radixTwoFft(length: number): Fft {
  const [cos, sin] = tabulate(length >> 1, (i) => (-2 * Math.PI * i) / length);
  const reversed = new Uint32Array(length);
  for (let i = 1; i < length; i++) reversed[i] = (reversed[i >> 1] >> 1) + (i & 1) * (length >> 1);
  return (re, im) => {
    for (let i = 0; i < length; i++) {
      if (reversed[i] <= i) continue;
      swap(re, i, reversed[i]);
      swap(im, i, reversed[i]);
    }
    for (let half = 1; half < length; half *= 2) {
      const step = length / (2 * half);
      for (let start = 0; start < length; start += 2 * half) {
        for (let low = start, k = 0; low < start + half; low++, k += step) {
          const high = low + half;
          const turnedRe = re[high] * cos[k] - im[high] * sin[k];
          const turnedIm = re[high] * sin[k] + im[high] * cos[k];
          re[high] = re[low] - turnedRe;
          im[high] = im[low] - turnedIm;
          re[low] += turnedRe;
          im[low] += turnedIm;
        }
      }
    }
  };
}

/** Multiplies the start of one complex signal by another, in place. */
function multiply(re: Float64Array, im: Float64Array, byRe: Float64Array, byIm: Float64Array): void {
  for (let i = 0; i < byRe.length; i++) {
    const real = re[i] * byRe[i] - im[i] * byIm[i];
    im[i] = re[i] * byIm[i] + im[i] * byRe[i];
    re[i] = real;
  }
}

/** Bluestein's method writes a transform of any length as a convolution with a chirp, of a length that is a power of two. */
function bluesteinFft(length: number): Fft {
  const padded = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const fft = radixTwoFft(padded);
  const [cos, sin] = tabulate(length, (i) => (-Math.PI * ((i * i) % (2 * length))) / length);
  const [filterRe, filterIm, workRe, workIm] = Array.from({ length: 4 }, () => new Float64Array(padded));
  for (let i = 1 - length; i < length; i++) {
    filterRe[(i + padded) % padded] = cos[Math.abs(i)] / padded;
    filterIm[(i + padded) % padded] = -sin[Math.abs(i)] / padded;
  }
  fft(filterRe, filterIm);
  return (re, im) => {
    workRe.fill(0).set(re);
    workIm.fill(0).set(im);
    multiply(workRe, workIm, cos, sin);
    fft(workRe, workIm);
    multiply(workRe, workIm, filterRe, filterIm);
    fft(workIm, workRe);
    multiply(workRe, workIm, cos, sin);
    re.set(workRe.subarray(0, length));
    im.set(workIm.subarray(0, length));
  };
}

export function planFft(length: number): Fft {
  return (length & (length - 1)) === 0 ? radixTwoFft(length) : bluesteinFft(length);
}
