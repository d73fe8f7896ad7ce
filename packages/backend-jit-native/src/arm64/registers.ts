import { type Physical, physical } from "../code/instructions.ts";
import { STACK_NUMBER } from "./forms.ts";

export const integer = (number: number): Physical => physical("integer", number);
export const vector = (number: number): Physical => physical("vector", number);

/** Never allocated, so that any sequence may use it in passing. */
export const SCRATCH: Physical = integer(16);
/** C functions keep these two. */
export const IMAGE: Physical = integer(27);
export const HEAP: Physical = integer(28);
export const RETURN_ADDRESS: Physical = integer(30);
export const STACK: Physical = integer(STACK_NUMBER);

/** The systems claim 17, 18 and 29 for themselves. */
export const isAllocatable = (number: number): boolean => number < 16 || (number > 18 && number < IMAGE.number);
