import type { Generators } from "./sketch.ts";

export const extremeGenerators: Generators = {};
