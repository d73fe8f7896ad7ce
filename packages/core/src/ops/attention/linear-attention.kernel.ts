import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles, filled } from "../doubles.ts";
import { numberData } from "../strided.ts";

/** Sets `result` to what a head's state, a matrix with one row for each element of `probe`, holds for that probe. */
function recall(state: Float64Array, probe: Float64Array, result: Float64Array): void {
  result.fill(0);
  for (let row = 0, at = 0; row < probe.length; row++) {
    for (let column = 0; column < result.length; column++) result[column] += probe[row] * state[at++];
  }
}

function rowOf(data: Float64Array, index: number, length: number): Float64Array {
  return data.subarray(index * length, (index + 1) * length);
}

/** Runs token by token. `chunk_size` is only a hint for parallel forms, which give the same result. */
export function linearAttention(node: KernelContext): (Tensor | undefined)[] {
  const [query, key, value] = [0, 1, 2].map((i) => doubles(node.tensor(i)));
  const [past, decay, beta] = [3, 4, 5].map((i) => node.optionalTensor(i)).map((input) => input && doubles(input));
  const [output, present] = [node.output(0), node.output(1)];
  const [batch, stateHeads, keySize, valueSize] = present.dims;
  const length = output.dims[1];
  const trajectory = node.wants(2) ? node.output(2) : undefined;
  // Either several query heads read one state, or several states share one query head and one key head.
  const readers = Math.ceil(node.attributes.int("q_num_heads") / stateHeads);
  const repeats = stateHeads / node.attributes.int("kv_num_heads");
  const scale = node.attributes.float("scale") || 1 / Math.sqrt(keySize);
  const decaysByHead = node.optionalTensor(4)?.dims[2] === stateHeads;
  const hasRateByHead = node.optionalTensor(5)?.dims[2] === stateHeads;
  const states = past?.slice() ?? new Float64Array(present.data.length);
  const recalled = new Float64Array(valueSize);
  const y = numberData(output);

  for (let slot = 0; slot < batch * length * stateHeads; slot++) {
    const token = Math.floor(slot / stateHeads);
    const state = rowOf(states, Math.floor(token / length) * stateHeads + (slot % stateHeads), keySize * valueSize);
    const [k, v] = [rowOf(key, Math.floor(slot / repeats), keySize), rowOf(value, slot, valueSize)];
    for (let row = 0; decay !== undefined && row < keySize; row++) {
      const kept = Math.exp(decay[decaysByHead ? slot : slot * keySize + row]);
      for (let at = row * valueSize; at < (row + 1) * valueSize; at++) state[at] *= kept;
    }
    let written = v;
    if (beta !== undefined) {
      recall(state, k, recalled);
      written = v.map((wanted, column) => beta[hasRateByHead ? slot : token] * (wanted - recalled[column]));
    }
    for (let row = 0, at = 0; row < keySize; row++) {
      for (let column = 0; column < valueSize; column++) state[at++] += k[row] * written[column];
    }
    if (trajectory !== undefined) numberData(trajectory).set(state, slot * state.length);
    for (let head = slot * readers; head < (slot + 1) * readers; head++) {
      recall(state, rowOf(query, Math.floor(head / repeats), keySize), recalled);
      for (let column = 0; column < valueSize; column++) y[head * valueSize + column] = scale * recalled[column];
    }
  }
  return [output, filled(present, states), trajectory].slice(0, node.outputCount);
}
