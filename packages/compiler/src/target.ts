/**
 * How four pairs of bytes are multiplied and summed at once. With `saturating` and `unsigned` that is `dotBytes`, and only
 * with the second may two neighbouring products add up to more than an int16. With `signed` it is `dotSignedBytes`.
 */
export type ByteProduct = "none" | "saturating" | "unsigned" | "signed";

/** What the compiler may assume of whatever runs its kernels. Panels, tiles and cache blocks all follow from it. */
export interface Target {
  /** How many 32-bit values a vector holds: a power of two, from 4 on. It holds half as many of 64 bits. */
  readonly lanes: number;
  /** It bounds the size of a tile of sums. */
  readonly vectorRegisters: number;
  /** How many of those a later compiler needs for itself. */
  readonly spareRegisters: number;
  readonly byteProduct: ByteProduct;
  /**
   * Whether a later compiler may do all the loads of a loop's body before its arithmetic. What a body loads must then
   * fit the registers too, or a product runs at half speed.
   */
  readonly hoistsLoads: boolean;
  /** How many steps of a long depth a product writes out, to hide its loop's own instructions. */
  readonly depthUnroll: number;
  /** Whether the statement `prefetch` may be used. */
  readonly prefetches: boolean;
  /** Whether the statement `matrix` may be used. It needs 16 lanes, and bytes that are multiplied as `unsigned`. */
  readonly hasMatrixUnit?: boolean;
  /** The size of one core's second-level cache. */
  readonly cacheBytes: number;
}

/** The size of a float32, an int32, a pair of int16 or four bytes. */
export const LANE_BYTES = 4;

/** With two, each value of the left operand is used twice, and a tile of several rows still fits 16 registers. */
export const VECTORS_IN_A_PANEL = 2;

/** The columns of a product's right operand are packed in panels of this many. */
export function panelColumnsOf({ lanes }: Target): number {
  return VECTORS_IN_A_PANEL * lanes;
}
