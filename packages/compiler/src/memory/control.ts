import type { Region } from "../program/region.ts";

/** The offsets of the words through which a program and its host speak. */
export const control = {
  /** The number of the fault that a run raised, plus one. */
  fault: 0,
  /** How many more loop trips the run may take. */
  tripsLeft: 4,
  /** The int64 that caused the fault. */
  faultValue: 8,
} as const;

/** Holds those words, and room for more. No step names it, and the host gives it its address. */
export const controlRegion: Region = { id: -1, dtype: "uint8", length: 256, role: "scratch" };
