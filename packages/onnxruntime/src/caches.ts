// A cache that a caller feeds back by hand stays in the backend, as `feedback` does, for as long as nobody reads it.
import type { ModelData } from "@sardonyx/core";
import { isHeld } from "@sardonyx/core/bare";
import {
  allocateStorage,
  bytesOf,
  elementCount,
  type HeldTensor,
  isFixed,
  sameDims,
  type Tensor,
  type TypedArray,
  type Value,
} from "@sardonyx/core/kit";
import type { Tensor as OrtTensor } from "onnxruntime-common";
import { deferredTensor } from "./deferred-tensor.ts";

/** So many conversations can take turns on a session before their caches are copied. Each holds memory meanwhile. */
const MOST_HISTORIES = 3;

/**
 * For each input that looks like a cache, the output that follows it. Exporters agree on these names. A wrong guess
 * changes no answer, since a tensor is only ever used where the caller feeds it.
 */
export function findCaches({ inputs, outputs }: ModelData): Map<string, string> {
  const outputNames = new Set(outputs.map(({ name }) => name));
  return new Map(
    inputs.flatMap(({ name, dims }) => {
      const guesses = [name.replace("past_key_values", "present"), name.replace("past", "present")];
      const output = guesses.find((guess) => guess !== name && outputNames.has(guess));
      return output === undefined || isFixed(dims) ? [] : [[name, output]];
    }),
  );
}

/** A copy of the first part of a tensor that has grown along one axis since it had these dims. */
function startOf(whole: Tensor, dims: readonly number[]): Tensor {
  const data = allocateStorage(whole.dtype, elementCount(dims)) as TypedArray;
  const [from, to] = [bytesOf(whole.data as TypedArray), bytesOf(data)];
  const axis = dims.findIndex((dim, i) => dim !== whole.dims[i]);
  const lines = elementCount(dims.slice(0, Math.max(axis, 0)));
  const [apart, length] = [from.length / lines, to.length / lines];
  for (let line = 0; line < lines; line++) to.set(from.subarray(line * apart, line * apart + length), line * length);
  return { dtype: whole.dtype, dims, data };
}

/** The values that one cache has had in one conversation. Each is the start of the latest, so only that is kept. */
class History {
  latest: HeldTensor | Tensor;
  /** The run that made `latest`. */
  lastRun = 0;

  constructor(first: HeldTensor) {
    this.latest = first;
  }

  read(dims: readonly number[]): Tensor {
    return startOf(isHeld(this.latest) ? this.latest.read() : this.latest, dims);
  }

  leaveBackend(): void {
    if (isHeld(this.latest)) this.latest = this.latest.detach();
  }
}

/** One input of a session, and the output that is fed back to it. */
export class Cache {
  readonly #inBackend = new Set<History>();
  /** The tensors that nobody has read, and so nobody can have changed. */
  readonly #unread = new WeakMap<OrtTensor, { readonly history: History; readonly value: HeldTensor }>();
  #runs = 0;

  /** What the backend holds for a feed, if a run may append to it. Appending to an earlier value would spoil later ones. */
  heldFor(feed: OrtTensor): HeldTensor | undefined {
    const { history, value } = this.#unread.get(feed) ?? {};
    if (value === undefined || history?.latest !== value) return undefined;
    return feed.location === "cpu" && sameDims(feed.dims, value.dims) ? value : undefined;
  }

  /** Takes note of a run's input and output. For an output that the backend holds, gives the tensor to return. */
  advance(input: Value, output: Value, owner: string): OrtTensor | undefined {
    if (!isHeld(output)) {
      // Another backend may have taken over, which cannot read what this one holds.
      this.leaveBackend();
      return undefined;
    }
    const history = [...this.#inBackend].find(({ latest }) => latest === input) ?? new History(output);
    if (isHeld(input)) input.release(output);
    history.latest = output;
    history.lastRun = ++this.#runs;
    this.#inBackend.add(history);
    for (const other of this.#inBackend) {
      if (this.#runs - other.lastRun < MOST_HISTORIES) continue;
      other.leaveBackend();
      this.#inBackend.delete(other);
    }
    const tensor = deferredTensor(output, owner, () => {
      this.#unread.delete(tensor);
      return history.read(output.dims);
    });
    this.#unread.set(tensor, { history, value: output });
    return tensor;
  }

  /** Frees the backend's memory. Every tensor stays readable. */
  leaveBackend(): void {
    for (const history of this.#inBackend) history.leaveBackend();
    this.#inBackend.clear();
  }
}
