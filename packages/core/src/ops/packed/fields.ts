// The terms in which a block format is described once, for the reference kernel to interpret and for lowering to restate.

/** A run of bits within two bytes: its width, and where in the block the run of each index starts. */
export type Piece = readonly [width: number, bitOf: (index: number) => number];

/** A code that is read from the block and looked up. */
export interface Field {
  /** How many neighbouring elements share one code. */
  readonly span: number;
  /** The parts of the code, lowest first. */
  readonly pieces: readonly Piece[];
  /** How many values one code stands for, of which `laneOf` picks an element's. */
  readonly lanes: number;
  readonly laneOf: (element: number) => number;
  readonly table: Float32Array;
}

/** Operands are combined from left to right, in float32. */
export type Formula = Field | { readonly op: "Add" | "Mul"; readonly operands: readonly Formula[] };

export const sum = (...operands: readonly Formula[]): Formula => ({ op: "Add", operands });
export const product = (...operands: readonly Formula[]): Formula => ({ op: "Mul", operands });

/**
 * Runs that start at a byte. They fill the lowest bits of `group` bytes, then the next bits of the same bytes, and so on
 * to the next group. With a group of 1 they simply follow one another.
 */
export function planes(byte: number, width: number, group = 1): Piece {
  const perGroup = (group * 8) / width;
  return [
    width,
    (i) => 8 * (byte + Math.floor(i / perGroup) * group + (i % group)) + Math.floor((i % perGroup) / group) * width,
  ];
}

/** A field whose code stands for `lanes` values. */
export function vectors(
  span: number,
  pieces: readonly Piece[],
  lanes: number,
  valueAt: (code: number, lane: number) => number,
  laneOf: Field["laneOf"] = (element) => element % lanes,
): Field {
  const length = lanes << pieces.reduce((bits, [width]) => bits + width, 0);
  const table = Float32Array.from({ length }, (_, i) => valueAt(Math.floor(i / lanes), i % lanes));
  return { span, pieces, lanes, laneOf, table };
}

export function field(span: number, pieces: readonly Piece[], valueAt: (code: number) => number): Field {
  return vectors(span, pieces, 1, valueAt);
}
