import { isTensor, type Tensor, type Value } from "../tensor/index.ts";
import type { Backend, DeviceTensor } from "./backend.ts";
import type { ConfiguredBackend } from "./registry.ts";

/** A backend that needs fixed shapes under some configs only. */
export interface OpenBackend<Config = unknown> extends Backend<Config> {
  takesOpenDims(config: Config): boolean;
}

export function compilesForEachShape({ backend, config }: ConfiguredBackend): boolean {
  return backend.needsFixedShapes && !(backend as Partial<OpenBackend>).takesOpenDims?.(config);
}

/**
 * State that lies in a backend's own memory, for one model or fork. It can be read at any time. It only grows: its
 * first elements along one axis are those of the input that it is the feedback of.
 */
export interface HeldTensor extends DeviceTensor {
  /** A copy of the elements. */
  read(): Tensor;
  /** Moves the elements out to a plain tensor. */
  detach(): Tensor;
  /** Frees the memory, unless the state's next value lies there too. */
  release(next?: Value): void;
}

export function isHeld(value: Value | undefined): value is HeldTensor {
  return isTensor(value) && "detach" in value;
}
