// The entry of `sardonyx` in Node: core, with every built-in backend loaded when it is first asked for.
import { backendLoaders } from "sardonyx:backends";
import { registerLazyBackend } from "../packages/core/src/backends/registry.ts";

for (const [name, load] of backendLoaders) registerLazyBackend(name, load);

export * from "../packages/core/src/node.ts";
