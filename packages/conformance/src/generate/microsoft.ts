import type { Generators } from "./sketch.ts";

export const microsoftGenerators: Generators = {};
