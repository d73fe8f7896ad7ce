import { fail, type Limits, quote } from "../errors/index.ts";
import { checkTensorSize } from "../ops/index.ts";
import type { SlotSpec } from "../tables/ports.ts";
import {
  allocateStorage,
  dtypeInfo,
  elementCount,
  fixedTensorType,
  formatType,
  isTensor,
  sameDims,
  type Tensor,
  type TensorData,
  type TypedArray,
  type TypedArrayClass,
  typeOfValue,
  type Value,
  type ValueType,
} from "../tensor/index.ts";
import { copyValue, fitsDims, toValue } from "../tensor/values/convert.ts";
import { hasSpareBits, plainView } from "../tensor/values/elements.ts";
import { checkAttached } from "../tensor/values/nested.ts";
import { isDeviceTensor } from "./device-state.ts";

function copyElements(from: TensorData, to: TensorData): void {
  if (!Array.isArray(to)) (to as Float32Array).set(from as Float32Array);
  else for (let i = 0; i < to.length; i++) to[i] = from[i] as string;
}

/** Storage that the caller has transferred has no room left. */
function hasRoomFor({ dtype, dims, data }: Tensor, present: Tensor): boolean {
  return dtype === present.dtype && sameDims(dims, present.dims) && data.length === present.data.length;
}

/** Where a model keeps one input or output, with narrow floats as bit patterns. */
export class Slot implements SlotSpec {
  readonly name: string;
  readonly role: "input" | "output";
  readonly type: ValueType;
  /** Starts a message: `The input "image"`. */
  readonly label: string;
  /** With fixed dims, `value` is one tensor for the model's life. */
  readonly isFixed: boolean;
  /** `undefined` until a value with open dims is first written. */
  value: Value | undefined;
  /** The array that a tensor of fixed dims is kept in, when the caller or the backend gave one. */
  readonly storage: TypedArray | undefined;
  readonly #limits: Limits;
  /** The class of array whose elements need neither a check nor a conversion, if there is one. */
  readonly #plainStorage: TypedArrayClass | undefined;
  /** Whether the length of a flat array settles the dims. */
  readonly #lengthTellsDims: boolean;

  constructor({ name, role, type }: SlotSpec, limits: Limits, storage?: TypedArray) {
    this.name = name;
    this.role = role;
    this.type = type;
    this.label = `The ${role} ${quote(name)}`;
    this.storage = storage;
    this.#limits = limits;
    const fixed = fixedTensorType(type);
    this.isFixed = fixed !== undefined;
    if (fixed !== undefined) {
      this.#checkSize(fixed);
      const arrayClass = dtypeInfo[fixed.dtype].storage;
      const data =
        storage && arrayClass ? plainView(storage, arrayClass) : allocateStorage(fixed.dtype, elementCount(fixed.dims));
      this.value = { ...fixed, data };
    }
    const { dtype, dims } = type.kind === "tensor" ? type : { dtype: null, dims: null };
    this.#plainStorage = dtype === null || hasSpareBits(dtype) ? undefined : dtypeInfo[dtype].storage;
    this.#lengthTellsDims =
      dims !== null && !dims.includes(0) && dims.filter((dim) => typeof dim !== "number").length <= 1;
  }

  /** The present value. */
  read(): Value {
    this.checkStorage();
    if (this.value !== undefined) return this.value;
    const until = this.role === "input" ? "it is written" : "a run ends";
    return fail("DimensionMismatch", `${this.label} is ${formatType(this.type)}, so it has no value until ${until}.`);
  }

  /** The caller can reach the storage, and so can transfer or resize it. */
  checkStorage(): void {
    const { value } = this;
    if (!isTensor(value) || value.data.length === elementCount(value.dims)) return;
    checkAttached(value.data, this.label);
    fail("DimensionMismatch", `${this.label} is ${describeResult(value)}, as its buffer has been resized.`);
  }

  /** Checks what a caller gave. The result may share the caller's memory. */
  convert(given: unknown, dims?: readonly number[]): Value {
    const likePresent = dims === undefined ? this.#asPresentTensor(given) : undefined;
    if (likePresent !== undefined) return likePresent;
    const value = toValue(given, this.type, this.label, dims);
    if (!this.isFixed && isTensor(value)) this.#checkSize(value);
    return value;
  }

  /** Copies in a value that fits the type. */
  store(value: Value): void {
    const present = this.value;
    if (this.isFixed) this.checkStorage();
    if (this.isFixed || (isTensor(value) && isTensor(present) && hasRoomFor(value, present))) {
      const { data } = value as Tensor;
      if (data !== (present as Tensor).data && data.length > 0) copyElements(data, (present as Tensor).data);
    } else {
      this.value = copyValue(value);
    }
  }

  /** Like `store`, for a value that nothing else uses, and which therefore needs no copy. */
  adopt(value: Value): void {
    if (this.isFixed) this.store(value);
    else this.value = value;
  }

  /** Whether a value that a run gave is one that this slot may hold. */
  accepts(value: Value | undefined): boolean {
    const { type } = this;
    if (type.kind !== "tensor") return value !== undefined;
    if (!isTensor(value) || (type.dtype ?? value.dtype) !== value.dtype) return false;
    const isWhole = value.data.length === elementCount(value.dims) || isDeviceTensor(value);
    return isWhole && fitsDims(value.dims, type.dims);
  }

  /** The quick way for a stream of like inputs: what was checked for the present value holds for this one. */
  #asPresentTensor(given: unknown): Tensor | undefined {
    if (this.#plainStorage === undefined || this.value === undefined) return undefined;
    const { dtype, dims } = this.value as Tensor;
    const isFlat = ArrayBuffer.isView(given);
    const tensor = given as (Partial<Tensor> & { readonly shape?: unknown }) | null | undefined;
    const data = isFlat ? (given as TypedArray) : tensor?.data;
    if (data?.constructor !== this.#plainStorage || data.length !== elementCount(dims)) return undefined;
    if (data.length === 0 || tensor?.shape !== undefined) return undefined;
    const hasSameDims = isFlat
      ? this.#lengthTellsDims
      : tensor?.dtype === dtype && Array.isArray(tensor.dims) && sameDims(tensor.dims, dims);
    return hasSameDims ? { dtype, dims, data } : undefined;
  }

  #checkSize({ dtype, dims }: Pick<Tensor, "dtype" | "dims">): void {
    checkTensorSize(this.#limits, dtype, dims, `the ${this.role} ${quote(this.name)}`);
  }
}

export function describeResult(value: Value | undefined): string {
  if (value === undefined) return "nothing";
  const isShort = isTensor(value) && value.data.length !== elementCount(value.dims);
  return `${formatType(typeOfValue(value))}${isShort ? ` with ${value.data.length} elements` : ""}`;
}
