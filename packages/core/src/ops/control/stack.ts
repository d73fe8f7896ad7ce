import { fail, quote } from "../../errors/index.ts";
import type { GraphValue } from "../../graph/index.ts";
import { formatDims, isTensor, sameDims, type Tensor, type Value } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch, resolveAxis } from "../dims.ts";
import { workingBytes } from "../sizes.ts";
import { copyRun, splitAtAxis } from "../strided.ts";

/** Collects what one output of a body gives in each trip. One growing buffer holds it: millions of tensors would not fit. */
export class Stack {
  readonly #node: KernelContext;
  readonly #source: GraphValue;
  #first: Tensor | undefined;
  #buffer: Tensor | undefined;
  #count = 0;

  constructor(node: KernelContext, source: GraphValue) {
    this.#node = node;
    this.#source = source;
  }

  push(item: Value): void {
    const { name } = this.#source;
    if (!isTensor(item)) fail("InvalidDType", `its body's output ${quote(name)} is not a tensor.`);
    this.#first ??= item;
    if (!sameDims(item.dims, this.#first.dims)) {
      const expected = formatDims(this.#first.dims);
      mismatch(`${quote(name)} is ${formatDims(item.dims)} in one trip, expected ${expected} as in the first.`);
    }
    const start = item.data.length * this.#count++;
    copyRun(item, 0, this.#bufferFor(item, start), start, item.data.length);
  }

  /** The items along a new axis of at least `length`. Without items, dims that only a trip could tell are 0. */
  finish(axis = 0, reversed = false, length = 0): Tensor {
    const node = this.#node;
    const { dtype, dims } = this.#first ?? this.#source;
    const itemDims = (dims ?? []).map((dim) => node.sizeOf(dim) ?? 0);
    const position = resolveAxis(axis, itemDims.length + 1);
    const output = node.allocate(dtype ?? "float32", itemDims.toSpliced(position, 0, Math.max(this.#count, length)));
    if (this.#buffer === undefined || output.data.length === 0) return output;
    const [outer, size, inner] = splitAtAxis(output.dims, position);
    for (let item = 0; item < this.#count; item++) {
      const place = reversed ? this.#count - 1 - item : item;
      for (let i = 0; i < outer; i++) {
        copyRun(this.#buffer, (item * outer + i) * inner, output, (i * size + place) * inner, inner);
      }
    }
    return output;
  }

  /** The buffer, with room for an item after the `used` elements. */
  #bufferFor({ dtype, data }: Tensor, used: number): Tensor {
    const needed = used + data.length;
    if (this.#buffer !== undefined && this.#buffer.data.length >= needed) return this.#buffer;
    const most = Math.floor(this.#node.limits.tensorBytes / workingBytes(dtype, 1));
    const grown = this.#node.allocate(dtype, [Math.max(needed, Math.min(2 * used, most))]);
    if (this.#buffer !== undefined) copyRun(this.#buffer, 0, grown, 0, used);
    this.#buffer = grown;
    return grown;
  }
}
