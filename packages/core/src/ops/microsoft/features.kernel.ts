import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { doubles } from "../doubles.ts";
import { numberData } from "../strided.ts";
import { MURMUR, seedOf } from "./murmur.ts";
import { isEuclidean } from "./settings.ts";

export function cDist(node: KernelContext): Tensor[] {
  const [a, b, y] = [doubles(node.tensor(0)), doubles(node.tensor(1)), node.output(0)];
  const [[rows, columns], features, target] = [y.dims, node.tensor(0).dims[1], numberData(y)];
  const isRooted = isEuclidean(node.attributes);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let i = 0; i < features; i++) {
        const difference = a[row * features + i] - b[column * features + i];
        sum += difference * difference;
      }
      target[row * columns + column] = isRooted ? Math.sqrt(sum) : sum;
    }
  }
  return [y];
}

const rotateLeft = (bits: number, count: number): number => (bits << count) | (bits >>> (32 - count));

function hashOf(bytes: Uint8Array, seed: number): number {
  const { word, state, finish } = MURMUR;
  let hash = seed;
  for (let at = 0; at < bytes.length; at += 4) {
    // Past the end, a byte is `undefined`, which shifts as 0.
    const bits = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
    hash ^= Math.imul(rotateLeft(Math.imul(bits, word.before), word.rotation), word.after);
    if (at + 4 <= bytes.length) hash = Math.imul(rotateLeft(hash, state.rotation), state.factor) + state.addend;
  }
  return finish.reduce((bits, { shift, factor }) => Math.imul(bits ^ (bits >>> shift), factor), hash ^ bytes.length);
}

/** Gives the bytes of each element: a string's in UTF-8, and a number's as they are stored. */
function byteReader({ data }: Tensor): (index: number) => Uint8Array {
  const encoder = new TextEncoder();
  if (Array.isArray(data)) return (index) => encoder.encode(data[index]);
  const size = data.BYTES_PER_ELEMENT;
  return (index) => new Uint8Array(data.buffer, data.byteOffset + index * size, size);
}

export function murmurHash(node: KernelContext): Tensor[] {
  const [bytesAt, seed, y] = [byteReader(node.tensor(0)), seedOf(node.attributes), node.output(0)];
  const target = numberData(y);
  for (let i = 0; i < target.length; i++) target[i] = hashOf(bytesAt(i), seed);
  return [y];
}
