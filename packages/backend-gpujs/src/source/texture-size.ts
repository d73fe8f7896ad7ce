/** The floats in a texel. A thread computes one texel. */
export const LANES = 4;

/** A variable of gpu.js is a float32, which holds every integer up to this. */
export const MOST_EXACT_INTEGER: number = 2 ** 24;

export interface TextureSize {
  /** A power of two, so that a read needs no division. */
  readonly width: number;
  readonly height: number;
}

/** gpu.js would choose a size of its own for a single row. */
export function textureSizeOf(texels: number): TextureSize {
  const width = 2 ** Math.ceil(Math.log2(texels) / 2);
  return { width, height: Math.max(2, Math.ceil(texels / width)) };
}
