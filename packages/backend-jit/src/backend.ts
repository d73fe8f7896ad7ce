import type { Backend, CompileContext, Executable, Graph } from "@sardonyx/core";
import { booleanField, messageOf, parseConfigFields, threadsField, throwIfAborted } from "@sardonyx/core/internal";
import { canonicalize, verdictOn } from "./canonical/index.ts";
import { type CompileOptions, compile } from "./compile.ts";
import { Heap } from "./memory/heap.ts";
import { fixedExecutable, instantiate, shapeExecutable } from "./runtime/executable.ts";
import { probeTarget } from "./wasm/target.ts";

export interface JitConfig {
  readonly threads: number | undefined;
  readonly profile: boolean;
  readonly relaxedSimd: boolean;
  readonly winograd: boolean;
}

/** The shapes of one model share a heap, and with it their weights. */
const heapsByOwner = new WeakMap<object, Heap>();

async function compileGraph(graph: Graph, config: JitConfig, context: CompileContext): Promise<Executable> {
  const { limits, isOneOfManyShapes, owner, signal, resources } = context;
  const probed = await probeTarget();
  const canonical = await canonicalize(graph, limits);
  throwIfAborted(signal, "The build");
  const heap = (isOneOfManyShapes && heapsByOwner.get(owner)) || new Heap(false);
  if (isOneOfManyShapes) heapsByOwner.set(owner, heap);
  const target = { ...probed, relaxedSimd: probed.relaxedSimd && config.relaxedSimd };
  const trace = resources.jitTrace as CompileOptions["trace"];
  const compiled = compile(canonical, heap, { ...config, target, limits, trace, portSets: isOneOfManyShapes ? 1 : 2 });
  return (isOneOfManyShapes ? shapeExecutable : fixedExecutable)(await instantiate(compiled, heap, config.profile));
}

export const jitBackend: Backend<JitConfig> = {
  name: "jit",
  apiVersion: 1,
  needsFixedShapes: true,
  availability: () =>
    probeTarget().then(
      () => ({ ok: true }),
      (error) => ({
        ok: false,
        reason: `it compiles WebAssembly with SIMD at run time, which fails here: ${messageOf(error)}`,
      }),
    ),
  parseConfig: (json) =>
    parseConfigFields<JitConfig>("jit", json, {
      threads: threadsField,
      profile: booleanField(false),
      relaxedSimd: booleanField(true),
      winograd: booleanField(true),
    }),
  supports: verdictOn,
  compile: compileGraph,
};
