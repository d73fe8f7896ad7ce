import type { Dims, DType, ImageOptions, Value, ValueType } from "@sardonyx/core";
import type { TextOptions } from "./files.ts";

/** An input of the model that is still to be fed. */
export interface WantedInput {
  readonly name: string;
  readonly type: ValueType;
  readonly dtype: DType | null;
  readonly dims: Dims | null;
}

/** Flat elements with the dims that the file gives them, before they are fitted to an input. */
export interface Elements {
  readonly dims: readonly number[];
  readonly data: ArrayLike<unknown>;
  /** The file's own, for an input that declares none. */
  readonly dtype?: DType | undefined;
  /** What to try if the dims do not fit. */
  readonly advice?: string | undefined;
}

/** What a file holds for one input. Only what is no tensor comes ready. */
export type Given = Elements | { readonly ready: Value };

export interface ReadOptions extends TextOptions, ImageOptions {
  readonly sampleRate?: number | undefined;
  readonly hop?: number | undefined;
  readonly columns?: readonly string[] | undefined;
  readonly header?: boolean | undefined;
  readonly missing?: number | bigint | undefined;
  readonly skipEmptyRows?: boolean | undefined;
  readonly delimiter?: string | undefined;
  readonly decimal?: "point" | "comma" | undefined;
}

/** Reads a file for the first of `targets`, or for those that the file itself names. */
export type Reader = (
  bytes: Buffer,
  targets: readonly WantedInput[],
  options: ReadOptions,
  note: (text: string) => void,
) => ReadonlyMap<string, Given>;
