// How a graph's tensors reach a worker.

import { fileSystem } from "../files/file-system.ts";
import { Constant, type DType } from "../tensor/index.ts";

/** Copying this much takes about a millisecond, and the calling thread is free between two messages. */
export const BYTES_IN_A_MESSAGE: number = 2 ** 21;

/** A tensor with neither `strings` nor `file` has its bytes sent in pieces. */
export interface WeightRecord {
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly strings?: string[];
  readonly file?: { readonly path: string; readonly offset: number; readonly length: number };
}

export interface WeightPiece {
  /** The tensor's position among the records, and its whole size. */
  readonly weight: number;
  readonly size: number;
  readonly offset: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Weights on disk stay there, for the worker or its engine to read. */
export function recordWeight(constant: Constant): WeightRecord {
  const { dtype, dims, byteLength: length } = constant;
  if (dtype === "string") return { dtype, dims, strings: constant.tensor.data as string[] };
  const file = constant.deferred?.file;
  if (file === undefined) return { dtype, dims };
  return { dtype, dims, file: { path: `${file.directory}/${file.location}`, offset: file.offset, length } };
}

/** The pieces for one message after another. Each is copied only when it is asked for. */
export function* piecesOf(constants: readonly Constant[], records: readonly WeightRecord[]): Generator<WeightPiece[]> {
  let pieces: WeightPiece[] = [];
  let room = BYTES_IN_A_MESSAGE;
  for (const [weight, constant] of constants.entries()) {
    if (records[weight].strings !== undefined || records[weight].file !== undefined) continue;
    const whole = constant.deferred?.read() ?? constant.bytes;
    for (let offset = 0; offset < whole.length; ) {
      const bytes = new Uint8Array(whole.subarray(offset, offset + room));
      pieces.push({ weight, size: whole.length, offset, bytes });
      offset += bytes.length;
      room -= bytes.length;
      if (room > 0) continue;
      yield pieces;
      [pieces, room] = [[], BYTES_IN_A_MESSAGE];
    }
  }
  if (pieces.length > 0) yield pieces;
}

/** Puts the pieces together again, in the worker. */
export class WeightStore {
  readonly #bytes = new Map<number, Uint8Array>();

  add({ weight, size, offset, bytes }: WeightPiece): void {
    const whole = this.#bytes.get(weight) ?? new Uint8Array(size);
    whole.set(bytes, offset);
    this.#bytes.set(weight, whole);
  }

  /** Gives the tensors and forgets them, so that they are freed if the backend makes its own copies. */
  take(records: readonly WeightRecord[]): Constant[] {
    const constants = records.map(({ dtype, dims, strings, file }, weight) => {
      if (strings !== undefined) return Constant.fromTensor({ dtype, dims, data: strings });
      const onDisk = file && fileSystem?.open(file.path).range({ ...file, location: file.path }, "");
      if (onDisk !== undefined) return Constant.fromDeferred(dtype, dims, onDisk);
      return Constant.fromBytes(dtype, dims, this.#bytes.get(weight) ?? new Uint8Array(0));
    });
    this.#bytes.clear();
    return constants;
  }
}
