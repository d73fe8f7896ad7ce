/** The addresses of the words at the start of every memory, through which a module and its host speak. */
export const control = {
  /** The number of the fault that a run raised, plus one. */
  fault: 0,
  /** How many more loop trips the run may take. */
  tripsLeft: 4,
  /** The int64 that caused the fault. */
  faultValue: 8,
} as const;

export const CONTROL_BYTES = 256;
