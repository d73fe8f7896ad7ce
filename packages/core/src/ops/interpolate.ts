/** One source element's share in an interpolated value. */
export interface Tap {
  readonly index: number;
  readonly weight: number;
}

/** The two neighbours of a coordinate on one axis. Either may lie outside the axis. */
export function linearTaps(coordinate: number): Tap[] {
  const index = Math.floor(coordinate);
  const fraction = coordinate - index;
  return [
    { index, weight: 1 - fraction },
    { index: index + 1, weight: fraction },
  ];
}

/** Keys' cubic convolution kernel, at a distance from its centre. */
export function cubicWeight(distance: number, a: number): number {
  const x = Math.abs(distance);
  if (x <= 1) return ((a + 2) * x - (a + 3)) * x * x + 1;
  return x < 2 ? a * (((x - 5) * x + 8) * x - 4) : 0;
}

/** Combines each axis's taps into taps of flat indices. Those outside `dims` are dropped, and so count as zero. */
export function cornersOf(axes: readonly (readonly Tap[])[], dims: readonly number[]): Tap[] {
  let corners: Tap[] = [{ index: 0, weight: 1 }];
  axes.forEach((taps, axis) => {
    const grown: Tap[] = [];
    for (const corner of corners) {
      for (const { index, weight } of taps) {
        if (index >= 0 && index < dims[axis]) {
          grown.push({ index: corner.index * dims[axis] + index, weight: corner.weight * weight });
        }
      }
    }
    corners = grown;
  });
  return corners;
}

export function interpolate(taps: readonly Tap[], data: Float64Array, start: number): number {
  let sum = 0;
  for (const { index, weight } of taps) sum += weight * data[start + index];
  return sum;
}
