// The matrix unit of the kernel IR. It reads exactly the bytes that hardware would, so an over-read is an error.
import { range } from "@sardonyx/core/kit";

const COLUMNS = 32;

export class MatrixUnit {
  #shape;
  #sums;
  #kept;

  open(shape) {
    this.#shape = shape;
  }

  clear() {
    this.#sums = range(this.#shape.rows).map(() => new Int32Array(COLUMNS));
  }

  /** Each operand is `{ bytes, at, stride }`. */
  add(left, right) {
    for (const [row, sums] of this.#sums.entries())
      for (let k = 0; k < 4 * this.#shape.depth; k++) {
        const factor = left.bytes.getUint8(left.at + row * left.stride + k);
        for (let column = 0; column < COLUMNS; column++)
          sums[column] += factor * right.bytes.getInt8(right.at + (k >> 2) * right.stride + 4 * column + (k & 3));
      }
  }

  keep() {
    this.#kept = this.#sums.map((row) => [...row]);
  }

  close() {
    this.#shape = this.#sums = this.#kept = undefined;
  }

  vector(row, vector) {
    return this.#kept[row].slice(16 * vector, 16 * (vector + 1));
  }
}
