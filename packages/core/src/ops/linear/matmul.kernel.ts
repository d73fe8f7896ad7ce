import {
  elementCount,
  isBigInteger,
  isInteger,
  type NumberArray,
  type Scalar,
  type Tensor,
} from "../../tensor/index.ts";
import { dotProducts } from "../dot-products.ts";
import { broadcastStrides, forEachRow, numberData, type Slots } from "../strided.ts";

/** Whether each operand is stored with its last two axes exchanged. */
export interface Transposition {
  readonly transposeA?: boolean;
  readonly transposeB?: boolean;
}

/** The rows of a left operand or the columns of a right one: the lines whose dot products make the result. */
interface Lines {
  readonly tensor: Tensor;
  readonly count: number;
  readonly depth: number;
  /** From one line to the next. */
  readonly stride: number;
  /** From one element of a line to the next. */
  readonly step: number;
}

/** The most lines that are copied to doubles at once, so that large weights never are as a whole. */
const PANEL = 128;

function linesOf(tensor: Tensor, areRows: boolean): Lines {
  const [rows, columns] = [1, ...tensor.dims].slice(-2);
  return areRows || tensor.dims.length === 1
    ? { tensor, count: rows, depth: columns, stride: columns, step: 1 }
    : { tensor, count: columns, depth: rows, stride: 1, step: columns };
}

function pack({ tensor, depth, stride, step }: Lines, start: number, count: number, panel: Float64Array): void {
  const source = numberData(tensor);
  if (step === 1) return void panel.set(source.subarray(start, start + count * depth));
  for (let k = 0; k < depth; k++) {
    for (let line = 0; line < count; line++) panel[line * depth + k] = source[start + line * stride + k * step];
  }
}

type MatrixProduct = (aStart: number, bStart: number, targetStart: number) => void;

function realProduct(a: Lines, b: Lines, target: NumberArray): MatrixProduct {
  const [mostRows, mostColumns] = [Math.min(PANEL, a.count), Math.min(PANEL, b.count)];
  const [left, right] = [new Float64Array(mostRows * a.depth), new Float64Array(mostColumns * a.depth)];
  const sums = new Float64Array(mostRows * mostColumns);
  return (aStart, bStart, targetStart) => {
    for (let column = 0; column < b.count; column += PANEL) {
      const width = Math.min(PANEL, b.count - column);
      pack(b, bStart + column * b.stride, width, right);
      for (let row = 0; row < a.count; row += PANEL) {
        const height = Math.min(PANEL, a.count - row);
        pack(a, aStart + row * a.stride, height, left);
        dotProducts({ data: left, start: 0, count: height }, { data: right, start: 0, count: width }, a.depth, sums);
        for (let i = 0; i < height; i++) {
          const at = targetStart + (row + i) * b.count + column;
          for (let j = 0; j < width; j++) target[at + j] = sums[i * width + j];
        }
      }
    }
  };
}

function integerProduct(a: Lines, b: Lines, target: Slots): MatrixProduct {
  const [left, right]: Slots[] = [a.tensor.data, b.tensor.data];
  const isBig = isBigInteger(a.tensor.dtype);
  const accumulate = (
    isBig
      ? (sum: bigint, x: bigint, y: bigint) => sum + x * y
      : (sum: number, x: number, y: number) => (sum + Math.imul(x, y)) | 0
  ) as (...operands: Scalar[]) => Scalar;
  return (aStart, bStart, targetStart) => {
    for (let row = 0; row < a.count; row++) {
      for (let column = 0; column < b.count; column++) {
        let sum: Scalar = isBig ? 0n : 0;
        for (let k = 0, i = aStart + row * a.stride, j = bStart + column * b.stride; k < a.depth; k++) {
          sum = accumulate(sum, left[i + k * a.step], right[j + k * b.step]);
        }
        target[targetStart + row * b.count + column] = sum;
      }
    }
  };
}

/** NumPy's `matmul`, into `target`. Floats are summed as doubles, and integers exactly, wrapping around. */
export function matMul(a: Tensor, b: Tensor, target: Tensor, { transposeA, transposeB }: Transposition = {}): Tensor {
  if (target.data.length === 0) return target;
  // Against a single matrix, a stack of matrices is one tall matrix.
  const isStack = b.dims.length <= 2 && a.dims.length > 2 && !transposeA;
  const left = isStack ? { ...a, dims: [elementCount(a.dims.slice(0, -1)), ...a.dims.slice(-1)] } : a;
  const [rows, columns] = [linesOf(left, !transposeA), linesOf(b, transposeB === true)];
  const product = isInteger(a.dtype)
    ? integerProduct(rows, columns, target.data)
    : realProduct(rows, columns, numberData(target));
  const batch = target.dims.slice(0, Math.max(left.dims.length, b.dims.length, 2) - 2);
  const strides = [rows, columns].map(({ tensor, count, depth }) =>
    broadcastStrides(tensor.dims.slice(0, -2), batch.length).map((stride) => stride * count * depth),
  );
  forEachRow([...batch, rows.count * columns.count], strides, (start, [aStart, bStart]) =>
    product(aStart, bStart, start),
  );
  return target;
}
