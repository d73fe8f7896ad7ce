import { fail, quote } from "../errors/index.ts";
import {
  allocateStorage,
  asStored,
  Constant,
  type DeferredBytes,
  elementCount,
  formatDims,
  packElements,
  type Scalar,
  sameDims,
  stridesOf,
  type TensorData,
  type TypedArray,
} from "../tensor/index.ts";

/** The bytes of a sparse tensor, made dense when first read. The writer finds the sparse form here. */
export class SparseBytes implements DeferredBytes {
  readonly values: Constant;
  readonly indices: Constant;
  readonly dims: readonly number[];
  readonly #name: string;

  constructor(name: string, values: Constant, indices: Constant, dims: readonly number[]) {
    const count = values.elementCount;
    const fits = sameDims(indices.dims, [count]) || sameDims(indices.dims, [count, dims.length]);
    if (indices.dtype !== "int64" || !fits) {
      const expected = `int64[${count}] or int64[${count},${dims.length}]`;
      fail("InvalidGraph", `its indices are ${indices.dtype}${formatDims(indices.dims)}, expected ${expected}.`);
    }
    if (count > elementCount(dims))
      fail("InvalidGraph", `it has ${count} values, but its dims are ${formatDims(dims)}.`);
    this.#name = name;
    this.values = values;
    this.indices = indices;
    this.dims = dims;
  }

  isReadable(): boolean {
    return this.values.isReadable && this.indices.isReadable;
  }

  async load(signal?: AbortSignal): Promise<void> {
    await Promise.all([this.values.deferred?.load(signal), this.indices.deferred?.load(signal)]);
  }

  read(): Uint8Array {
    return packElements(this.values.dtype, this.#dense() as TypedArray);
  }

  toConstant(): Constant {
    const { dims, values } = this;
    return values.dtype === "string"
      ? Constant.fromTensor({ dtype: "string", dims, data: this.#dense() })
      : Constant.fromDeferred(values.dtype, dims, this);
  }

  #dense(): TensorData {
    const dense = allocateStorage(this.values.dtype, elementCount(this.dims));
    const slots: { [index: number]: Scalar } = dense;
    const values = asStored(this.values.peek()).data;
    const indices = this.indices.peek().data;
    const extents = this.indices.dims.length === 1 ? [dense.length] : this.dims;
    const strides = stridesOf(extents);
    for (let i = 0; i < values.length; i++) {
      let position = 0;
      for (const [axis, extent] of extents.entries()) {
        const index = Number(indices[i * extents.length + axis]);
        if (index < 0 || index >= extent) {
          const where = `The sparse tensor ${quote(this.#name)}`;
          fail("IndexOutOfRange", `${where} has the index ${index}, expected 0 to ${extent - 1}.`);
        }
        position += index * strides[axis];
      }
      slots[position] = values[i];
    }
    return dense;
  }
}
