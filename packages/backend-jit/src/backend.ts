import type { Backend, CompileContext, Executable, Graph } from "@sardonyx/core";
import { booleanField, messageOf, parseConfigFields, threadsField, throwIfAborted } from "@sardonyx/core/internal";
import { type Grain, usualGrain } from "./bands/index.ts";
import { canonicalize, verdictOn } from "./canonical/index.ts";
import type { CompileOptions } from "./compile.ts";
import { buildMachine } from "./runtime/build.ts";
import { fixedExecutable, shapeExecutable } from "./runtime/executable.ts";
import { splitHostOutputs } from "./runtime/host-outputs.ts";
import { probeTarget } from "./wasm/target.ts";

interface JitSettings {
  readonly threads: number | undefined;
  readonly profile: boolean;
  readonly relaxedSimd: boolean;
  readonly winograd: boolean;
  readonly padding: boolean;
}

export interface JitConfig extends JitSettings {
  readonly grain: Grain;
}

async function compileGraph(graph: Graph, config: JitConfig, context: CompileContext): Promise<Executable> {
  const { limits, isOneOfManyShapes, signal, resources } = context;
  const probed = await probeTarget();
  const { graph: canonical, dressAll } = splitHostOutputs(await canonicalize(graph, limits));
  throwIfAborted(signal, "The build");
  const machine = await buildMachine(canonical, context, {
    ...config,
    threads: config.threads ?? 1,
    target: config.relaxedSimd ? probed : { ...probed, relaxedSimd: false, multipliesBytes: false },
    limits,
    trace: resources.jitTrace as CompileOptions["trace"],
    portSets: isOneOfManyShapes ? 1 : 2,
  });
  return (isOneOfManyShapes ? shapeExecutable : fixedExecutable)({ ...machine, dressAll });
}

export const jitBackend: Backend<JitConfig> = {
  name: "jit",
  apiVersion: 1,
  needsFixedShapes: true,
  acceptsPadding: ({ padding }) => padding,
  availability: () =>
    probeTarget().then(
      () => ({ ok: true }),
      (error) => ({
        ok: false,
        reason: `it compiles WebAssembly with SIMD at run time, which fails here: ${messageOf(error)}`,
      }),
    ),
  parseConfig: (json) => ({
    grain: usualGrain,
    ...parseConfigFields<JitSettings>("jit", json, {
      threads: threadsField,
      profile: booleanField(false),
      relaxedSimd: booleanField(true),
      winograd: booleanField(true),
      padding: booleanField(true),
    }),
  }),
  supports: verdictOn,
  compile: compileGraph,
};
