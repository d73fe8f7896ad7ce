// What a model and its worker say to each other. Each request gets one reply, and requests never overlap.

import type { JsonObject, KernelProfile, Placement } from "../backends/backend.ts";
import type { ErrorCode, Limits } from "../errors/index.ts";
import type { Outline } from "../tables/ports.ts";
import { mapTensors, type Value } from "../tensor/index.ts";
import { copyTensor } from "../tensor/values/convert.ts";
import type { GraphRecord } from "./graph-record.ts";
import type { WeightPiece, WeightRecord } from "./weights.ts";

/** How a graph is to be built. */
export interface Recipe {
  readonly backend: string;
  readonly config: JsonObject;
  readonly limits: Limits;
  readonly feedback: ReadonlyMap<string, string> | undefined;
  /** The URL of the module that registers each backend that the worker lacks at its start. */
  readonly modules: ReadonlyMap<string, string>;
}

export interface Requests {
  weights: { readonly pieces: readonly WeightPiece[] };
  build: { readonly recipe: Recipe; readonly graph: GraphRecord; readonly weights: readonly WeightRecord[] };
  run: { readonly inputs: readonly Value[] };
}

/** What a Model tells without waiting, and which must therefore come with each reply. */
export interface Status {
  /** Left out while it stays as it was. */
  readonly placement: readonly Placement[] | undefined;
  readonly profile: readonly KernelProfile[] | undefined;
}

export interface Results {
  weights: undefined;
  build: Status & { readonly outline: Outline };
  run: Status & { readonly outputs: readonly Value[] };
}

export type Request = { [Kind in keyof Requests]: Requests[Kind] & { readonly kind: Kind } }[keyof Requests];

/** A worker's first reply, with no result, says that it listens. */
export type Reply =
  | { readonly result: Results[keyof Results] }
  | { readonly error: { readonly code: ErrorCode; readonly message: string } };

/** Copies values into buffers that can be handed over whole, as sending a view would send all that lies behind it. */
export function detachable(values: readonly Value[]): { values: Value[]; buffers: ArrayBuffer[] } {
  const buffers: ArrayBuffer[] = [];
  const copies = values.map((value) =>
    mapTensors(value, (tensor) => {
      const copy = copyTensor(tensor);
      if (!Array.isArray(copy.data)) buffers.push(copy.data.buffer as ArrayBuffer);
      return copy;
    }),
  );
  return { values: copies, buffers };
}
