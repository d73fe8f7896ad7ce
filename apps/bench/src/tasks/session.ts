// What a job sees of a contender, so that ours and the engines run the same code.

export interface Tensor {
  readonly dtype: "float32" | "int64" | "bool";
  readonly dims: readonly number[];
  readonly data: Float32Array | BigInt64Array | Uint8Array;
}

export type Tensors = Record<string, Tensor>;

export interface Input {
  readonly name: string;
  readonly dims: readonly (number | string | null)[];
}

export interface SessionSpec {
  readonly file: string;
  /** The outputs to return, given the names of all. */
  outputs(names: readonly string[]): string[];
  /** What follows `past_key_values.` and `present.` in the names of a cache that the session keeps, as a pattern. */
  readonly cache?: string;
}

export interface Session {
  readonly inputs: readonly Input[];
  run(feeds: Tensors): Promise<Tensors>;
  /** Empties the cache. */
  reset(): void;
}

export type Open = (spec: SessionSpec) => Promise<Session>;

export const PAST = "past_key_values.";
export const PRESENT = "present.";

export function floats(dims: readonly number[], data: Float32Array): Tensor {
  return { dtype: "float32", dims, data };
}

export function integers(dims: readonly number[], values: readonly number[]): Tensor {
  return { dtype: "int64", dims, data: BigInt64Array.from(values, BigInt) };
}

/** A cache for a batch of 1 that holds nothing yet. */
export function emptyCache({ dims }: Input): Tensor {
  const sizes = dims.map((dim, axis) => (typeof dim === "number" ? dim : axis === 0 ? 1 : 0));
  return floats(sizes, new Float32Array(0));
}
