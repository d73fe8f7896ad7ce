import type { Open, Tensor } from "./session.ts";

/** What a job gave, in parts that are compared one by one with onnxruntime's. */
export type Answer = Float32Array[];

/** One result of a job. */
export interface Step {
  /** How many of the task's units it holds. */
  readonly units: number;
  /** For a token that follows another, how many the cache held. */
  readonly cache?: number | undefined;
}

/** The part that is timed: it loads its models, and calls `done` at each result. */
export type Job = (open: Open, done: (step: Step) => void) => Promise<Answer>;

export interface Materials {
  /** What the task's inputs.json holds. */
  readonly inputs: unknown;
  read(file: string): Promise<Uint8Array>;
  readonly long: boolean;
}

/** Makes the inputs, which is not timed. */
export type Prepare = (materials: Materials) => Job | Promise<Job>;

const EXCERPT_LENGTH = 2048;

/** Elements from all over a tensor, and few enough that keeping them adds little to the peak memory. */
export function excerpt({ data }: Tensor): Float32Array {
  // An odd stride visits every column of rows whose length is a power of two.
  const stride = Math.floor(data.length / EXCERPT_LENGTH) | 1;
  const part = new Float32Array(Math.ceil(data.length / stride));
  for (let i = 0; i < part.length; i++) part[i] = data[i * stride] as number;
  return part;
}

/** The scores of the token after the last. */
export function lastScores({ dims, data }: Tensor): Float32Array {
  return (data as Float32Array).subarray(data.length - dims[dims.length - 1]);
}

export function likeliest(scores: Float32Array): number {
  let best = 0;
  for (let i = 1; i < scores.length; i++) if (scores[i] > scores[best]) best = i;
  return best;
}
