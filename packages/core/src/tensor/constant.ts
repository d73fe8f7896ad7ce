import { type DType, packedByteLength, type TypedArray } from "./dtype.ts";
import { packElements, unpackElements } from "./packing.ts";
import { asStored, asValues, elementCount, type Tensor } from "./tensor.ts";

/** Bytes that are fetched or made only when first needed, such as weights in an external file. */
export interface DeferredBytes {
  /** Whether `read` can succeed now, without a `load`. */
  isReadable(): boolean;
  /** The bytes in ONNX's raw layout. Throws, naming the file, when they are missing or not yet loaded. */
  read(): Uint8Array;
  /** Makes the bytes readable, or throws as `read` does. */
  load(signal?: AbortSignal): Promise<void>;
  /** The file's name, as the model gives it. */
  readonly location?: string;
  /** Where the bytes lie on this machine's disk, for an engine that can read them by itself. */
  readonly file?: { readonly directory: string; readonly location: string; readonly offset: number };
}

/** An immutable tensor in a graph. It stays a view of its file until its elements are first read. */
export class Constant {
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly deferred: DeferredBytes | undefined;
  #bytes: Uint8Array | undefined;
  #tensor: Tensor | undefined;

  private constructor(dtype: DType, dims: readonly number[], deferred?: DeferredBytes) {
    this.dtype = dtype;
    this.dims = dims;
    this.deferred = deferred;
  }

  /** Shares the tensor's data, which must not change afterwards. */
  static fromTensor(tensor: Tensor): Constant {
    const constant = new Constant(tensor.dtype, tensor.dims);
    constant.#tensor = asValues(tensor);
    return constant;
  }

  /** Views bytes in ONNX's raw layout, at any alignment. */
  static fromBytes(dtype: DType, dims: readonly number[], bytes: Uint8Array): Constant {
    const constant = new Constant(dtype, dims);
    constant.#bytes = bytes;
    return constant;
  }

  static fromDeferred(dtype: DType, dims: readonly number[], deferred: DeferredBytes): Constant {
    return new Constant(dtype, dims, deferred);
  }

  get elementCount(): number {
    return elementCount(this.dims);
  }

  /** The size in a file. A string counts as 8 bytes. */
  get byteLength(): number {
    return packedByteLength(this.dtype, this.elementCount);
  }

  /** False while external weights are missing or still to be downloaded. */
  get isReadable(): boolean {
    return this.deferred?.isReadable() ?? true;
  }

  /** ONNX's raw layout, at any alignment. Strings have none. */
  get bytes(): Uint8Array {
    this.#bytes ??= this.deferred?.read() ?? packElements(this.dtype, asStored(this.tensor).data as TypedArray);
    return this.#bytes;
  }

  /** The elements, with narrow floats as values. They are kept for later readers, and must not be changed. */
  get tensor(): Tensor {
    this.#tensor ??= this.peek();
    return this.#tensor;
  }

  /** Like `tensor`, but keeps no copy: for one pass over large weights. */
  peek(): Tensor {
    const { dtype, dims } = this;
    return this.#tensor ?? asValues({ dtype, dims, data: unpackElements(dtype, this.bytes, this.elementCount) });
  }

  /** The same elements under other dims, without a copy. */
  reshaped(dims: readonly number[]): Constant {
    const constant = new Constant(this.dtype, dims, this.deferred);
    constant.#bytes = this.#bytes;
    constant.#tensor = this.#tensor && { ...this.#tensor, dims };
    return constant;
  }
}
