import type { Executable } from "../../backends/backend.ts";
import { inContext } from "../../errors/index.ts";
import { describeNode } from "../../graph/index.ts";
import { copyRun, forEachRow, resolveIndex, type Slots } from "../../ops/index.ts";
import { allocateStorage, asStored, elementCount, stridesOf, type Tensor, type Value } from "../../tensor/index.ts";
import { dimsAt, isVariable, MOST, type Point } from "./lengths.ts";
import type { DimsOfInputs, PaddedGraph } from "./padded-graph.ts";

/** Padding may add this share to the work of a run, or this many multiply-adds, which take some 50 µs. */
const MOST_WASTED_SHARE = 0.4;
const NEGLIGIBLE_WORK = 1e6;
const MOST_REMEMBERED_FITS = 64;

/** How inputs of some dims go through a padded graph. */
interface Fit {
  readonly point: Point;
  readonly feeds: readonly Tensor[];
}

/** A bucket as it runs one set of dims. */
export interface Fitted extends Omit<Executable, "dispose"> {
  runs: number;
}

export function fitOf({ ledger, inputs, feeds }: PaddedGraph, dims: DimsOfInputs): Fit | undefined {
  const [point, work = 0] = ledger.replay(inputs, dims) ?? [];
  if (point === undefined || ledger.mostWork > work * (1 + MOST_WASTED_SHARE) + NEGLIGIBLE_WORK) return undefined;
  return { point, feeds: feeds.map(({ make }) => asStored(make(point))) };
}

/** Calls `copy` for each run of neighbouring elements that a tensor shares with the corner of a padded one. */
function forEachRun(
  real: readonly number[],
  padded: readonly number[],
  copy: (inReal: number, inPadded: number, count: number) => void,
): void {
  const axis = real.findLastIndex((size, i) => i === 0 || size !== padded[i]);
  const count = elementCount(real.slice(axis));
  const strides = stridesOf(padded).slice(0, axis + 1);
  forEachRow([...real.slice(0, axis), count], [strides], (start, [offset]) => copy(start, offset, count));
}

const blank = (dtype: Tensor["dtype"], dims: readonly number[]): Tensor => ({
  dtype,
  dims,
  data: allocateStorage(dtype, elementCount(dims)),
});

/** A padded graph, compiled. */
export class Bucket {
  readonly executable: Executable;
  readonly work: number;
  readonly #padded: PaddedGraph;
  readonly #byDims = new Map<string, Fitted | undefined>();
  /** For each input that is padded, its storage. What earlier runs left in the padding does no harm. */
  readonly #buffers: readonly (Tensor | undefined)[];

  constructor(padded: PaddedGraph, executable: Executable) {
    this.executable = executable;
    this.work = padded.ledger.mostWork;
    this.#padded = padded;
    this.#buffers = padded.inputs.map((lengths, i) => {
      const { dtype } = padded.graph.inputs[i];
      return dtype !== null && lengths.some(isVariable) ? blank(dtype, dimsAt(MOST, lengths)) : undefined;
    });
  }

  /** What runs inputs of these dims, if they fit. */
  fitted(dims: DimsOfInputs): Fitted | undefined {
    const [known, key] = [this.#byDims, dims.join(" ")];
    if (known.has(key)) return known.get(key);
    const [oldest] = known.keys();
    if (known.size === MOST_REMEMBERED_FITS) known.delete(oldest);
    const fit = fitOf(this.#padded, dims);
    return known.set(key, fit && this.#executableFor(fit)).get(key);
  }

  #executableFor(fit: Fit): Fitted {
    const { executable } = this;
    const runSync = executable.runSync?.bind(executable);
    const pad = (inputs: readonly Value[]): Tensor[] => {
      fitted.runs++;
      return this.#pad(inputs as readonly Tensor[], fit);
    };
    const fitted: Fitted = {
      runs: 0,
      run: async (inputs, context) => this.#crop(await executable.run(pad(inputs), context), fit),
      runSync: runSync && ((inputs) => this.#crop(runSync(pad(inputs)), fit)),
      canRunSync: (inputs) =>
        executable.canRunSync?.([...inputs.map((input, i) => this.#buffers[i] ?? input), ...fit.feeds]) ?? true,
      profile: executable.profile?.bind(executable),
      get freshOutputs(): boolean | undefined {
        return executable.freshOutputs;
      },
      get placement(): Executable["placement"] {
        return executable.placement;
      },
    };
    return fitted;
  }

  #pad(inputs: readonly Tensor[], fit: Fit): Tensor[] {
    const padded = inputs.map((input, i) => {
      const buffer = this.#buffers[i];
      if (buffer === undefined) return input;
      forEachRun(input.dims, buffer.dims, (from, to, count) => copyRun(input, from, buffer, to, count));
      return buffer;
    });
    return [...padded, ...fit.feeds];
  }

  #crop(results: readonly Value[], { point }: Fit): Value[] {
    const { outputs, checks } = this.#padded;
    for (const [i, { node, sizes }] of checks.entries()) {
      const extremes: Slots = (results[outputs.length + i] as Tensor).data;
      try {
        for (let at = 0; at < extremes.length; at++) resolveIndex(extremes[at], point.size(sizes[at % sizes.length]));
      } catch (error) {
        throw inContext(error, describeNode(node), "IndexOutOfRange");
      }
    }
    return outputs.map((lengths, i) => {
      if (!lengths.some(isVariable)) return results[i];
      const padded = asStored(results[i] as Tensor);
      const real = blank(padded.dtype, dimsAt(point, lengths));
      forEachRun(real.dims, padded.dims, (to, from, count) => copyRun(padded, from, real, to, count));
      return real;
    });
  }
}
