import type { Generators } from "./sketch.ts";

export const recentGenerators: Generators = {};
