import { type Constant, type DType, dtypeInfo, type TypedArray } from "@sardonyx/core/kit";

/** Contents that are written once, at build time. */
export interface Contents {
  readonly source: Constant;
  /** Names the way in which `source` is arranged. Regions with equal sources and recipes share their memory. */
  readonly recipe: string;
  /** `target` starts as zeros. */
  write(target: TypedArray): void;
}

/** A run of elements in memory. Its address is chosen last. */
export interface Region {
  readonly id: number;
  readonly dtype: DType;
  readonly length: number;
  /** A port holds an input or an output of the model. Scratch lives only from its first write to its last read. */
  readonly role: "port" | "scratch" | "constant";
  readonly contents?: Contents;
  /** Some of its elements are written more than once, as by a scatter or a loop. */
  readonly isRewritten?: boolean;
}

export function elementBytes(dtype: DType): number {
  return Math.ceil(dtypeInfo[dtype].bits / 8);
}

export function regionBytes({ dtype, length }: Region): number {
  return length * elementBytes(dtype);
}
