export { inlineFunctions } from "./inline.ts";
export { canonicalOperators } from "./lowering/canonical.ts";
export { type LoweringOptions, lowerGraph, lowerNode, lowerNodes } from "./lowering/lower.ts";
export { loadLowerings } from "./lowering/registry.ts";
export * from "./optimize.ts";
export { applyRewrites, type PassOptions, pruneGraph, type Rewrite } from "./rewrite.ts";
export { constantNodes } from "./rewrites/fold.ts";
export { unifyOpsets } from "./upgrade.ts";
export { widenFloats } from "./widen.ts";
