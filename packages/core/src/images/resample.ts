interface Extent {
  readonly width: number;
  readonly height: number;
}

interface Taps {
  readonly first: number;
  readonly weights: readonly number[];
}

/** A triangle filter about a pixel's centre. It widens when the image shrinks, so that every source pixel counts. */
function tapsAt(position: number, from: number, to: number): Taps {
  const radius = Math.max(from / to, 1);
  const centre = ((position + 0.5) * from) / to - 0.5;
  const first = Math.max(Math.ceil(centre - radius), 0);
  const last = Math.min(Math.floor(centre + radius), from - 1);
  const raw = Array.from({ length: last - first + 1 }, (_, i) => 1 - Math.abs(first + i - centre) / radius);
  const total = raw.reduce((sum, weight) => sum + weight);
  return { first, weights: raw.map((weight) => weight / total) };
}

/** Resizes each row and writes it as a column, so that two calls resize both axes. */
function resizeRowsTransposed(plane: Float32Array, from: number, to: number): Float32Array {
  const rows = plane.length / from;
  const resized = new Float32Array(rows * to);
  const taps = Array.from({ length: to }, (_, position) => tapsAt(position, from, to));
  for (let row = 0; row < rows; row++) {
    for (let position = 0; position < to; position++) {
      const { first, weights } = taps[position];
      let sum = 0;
      for (let i = 0; i < weights.length; i++) sum += weights[i] * plane[row * from + first + i];
      resized[position * rows + row] = sum;
    }
  }
  return resized;
}

/** Bilinear resizing with antialiasing, as image classifiers are trained with. */
export function resample(plane: Float32Array, from: Extent, to: Extent): Float32Array {
  if (from.width === to.width && from.height === to.height) return plane;
  return resizeRowsTransposed(resizeRowsTransposed(plane, from.width, to.width), from.height, to.height);
}
