import { checkLimit, fail, quote } from "../../errors/index.ts";
import type { GraphValue } from "../../graph/index.ts";
import { formatDims, isTensor, packedByteLength, sameDims, type Tensor, type Value } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mismatch, resolveAxis } from "../dims.ts";
import { concatenate } from "../movement/concat.ts";

/** Collects what one output of a body gives in each trip. */
export class Stack {
  readonly #node: KernelContext;
  readonly #source: GraphValue;
  readonly #items: Tensor[] = [];

  constructor(node: KernelContext, source: GraphValue) {
    this.#node = node;
    this.#source = source;
  }

  push(item: Value): void {
    const { name } = this.#source;
    if (!isTensor(item)) fail("InvalidDType", `its body's output ${quote(name)} is not a tensor.`);
    const [first = item] = this.#items;
    if (!sameDims(item.dims, first.dims)) {
      mismatch(
        `${quote(name)} is ${formatDims(item.dims)} in one trip, expected ${formatDims(first.dims)} as in the first.`,
      );
    }
    const bytes = packedByteLength(item.dtype, item.data.length * this.#items.push(item));
    checkLimit(this.#node.limits, "tensorBytes", bytes, "the size in bytes of what it collects");
  }

  /** The items along a new axis of at least `length`. Without items, the dims that inference left open are 0. */
  finish(axis = 0, reversed = false, length = 0): Tensor {
    const items = reversed ? this.#items.toReversed() : this.#items;
    const { dtype, dims } = items[0] ?? this.#source;
    const itemDims = (dims ?? []).map((dim) => (typeof dim === "number" ? dim : 0));
    const position = resolveAxis(axis, itemDims.length + 1);
    const output = this.#node.allocate(
      dtype ?? "float32",
      itemDims.toSpliced(position, 0, Math.max(items.length, length)),
    );
    return concatenate(items, position, output);
  }
}
