/** Consecutive rows of a matrix, from the flat index `start`. */
export interface Rows {
  readonly data: Float64Array;
  readonly start: number;
  readonly count: number;
}

export function dot(a: Float64Array, aStart: number, b: Float64Array, bStart: number, length: number): number {
  let sum = 0;
  for (let k = 0; k < length; k++) sum += a[aStart + k] * b[bStart + k];
  return sum;
}

/** Sets `products[i * b.count + j]` to the dot product of row `i` of `a` and row `j` of `b`. */
export function dotProducts(a: Rows, b: Rows, length: number, products: Float64Array): void {
  const tiledA = a.count - (a.count % 4);
  const tiledB = b.count - (b.count % 2);
  for (let i = 0; i < tiledA; i += 4) {
    for (let j = 0; j < tiledB; j += 2) {
      tile(a.data, a.start + i * length, b.data, b.start + j * length, length, products, i * b.count + j, b.count);
    }
  }
  for (let i = 0; i < a.count; i++) {
    for (let j = i < tiledA ? tiledB : 0; j < b.count; j++) {
      products[i * b.count + j] = dot(a.data, a.start + i * length, b.data, b.start + j * length, length);
    }
  }
}

/** Four rows against two. The eight sums stay in registers, and each element that is loaded serves several. */
function tile(
  a: Float64Array,
  aStart: number,
  b: Float64Array,
  bStart: number,
  length: number,
  products: Float64Array,
  at: number,
  width: number,
): void {
  let s00 = 0;
  let s01 = 0;
  let s10 = 0;
  let s11 = 0;
  let s20 = 0;
  let s21 = 0;
  let s30 = 0;
  let s31 = 0;
  for (let i = aStart, j = bStart, end = aStart + length; i < end; i++, j++) {
    const b0 = b[j];
    const b1 = b[j + length];
    const a0 = a[i];
    const a1 = a[i + length];
    const a2 = a[i + 2 * length];
    const a3 = a[i + 3 * length];
    s00 += a0 * b0;
    s01 += a0 * b1;
    s10 += a1 * b0;
    s11 += a1 * b1;
    s20 += a2 * b0;
    s21 += a2 * b1;
    s30 += a3 * b0;
    s31 += a3 * b1;
  }
  products[at] = s00;
  products[at + 1] = s01;
  products[at + width] = s10;
  products[at + width + 1] = s11;
  products[at + 2 * width] = s20;
  products[at + 2 * width + 1] = s21;
  products[at + 3 * width] = s30;
  products[at + 3 * width + 1] = s31;
}
