import { type CompileOptions, repertoireOf } from "@sardonyx/compiler";
import type { CompileContext, Executable, Graph } from "@sardonyx/core";
import type { OpenBackend } from "@sardonyx/core/kit";
import {
  booleanField,
  type Cost,
  type CostedBackend,
  messageOf,
  parseConfigFields,
  threadsField,
  verdictOn,
} from "@sardonyx/core/kit";
import { buildExecutable, type HostOptions } from "@sardonyx/host";
import { wasmLoader } from "./loader.ts";
import { probeTarget } from "./probe.ts";

interface JitSettings {
  readonly threads: number | undefined;
  readonly profile: boolean;
  readonly relaxedSimd: boolean;
  readonly winograd: boolean;
  readonly padding: boolean;
}

/** No config gives `grain` or `cores`. Tests do, to reach on small models what only large ones would. */
export type JitConfig = JitSettings & Pick<HostOptions, "grain" | "cores">;

type Trace = (stage: string, text: string) => void;

async function observerFor(trace: Trace): Promise<CompileOptions["observe"]> {
  const { printStage } = await import("@sardonyx/compiler/inspect");
  return (stage) => trace(stage.name, printStage(stage));
}

async function compileGraph(graph: Graph, config: JitConfig, context: CompileContext): Promise<Executable> {
  const probed = await probeTarget();
  const target = config.relaxedSimd ? probed : { ...probed, relaxedSimd: false, byteProduct: "none" as const };
  const trace = context.resources.jitTrace as Trace | undefined;
  return buildExecutable(graph, context, {
    ...config,
    backend: "jit",
    threads: config.threads ?? 1,
    target,
    loader: wasmLoader(target.relaxedSimd, (bytes) => trace?.("module", `${bytes.length} bytes of WebAssembly`)),
    observe: trace && (await observerFor(trace)),
  });
}

/** Most of the speed is in the fused multiply-add. */
async function cost(): Promise<Cost> {
  const { relaxedSimd } = await probeTarget();
  return { microsecondsPerCall: 0, microsecondsPerNode: 0, workPerMicrosecond: relaxedSimd ? 40_000 : 15_000 };
}

const repertoire = repertoireOf("jit");

export const jitBackend: CostedBackend<JitConfig> & OpenBackend<JitConfig> = {
  name: "jit",
  apiVersion: 1,
  needsFixedShapes: true,
  takesOpenDims: ({ padding }) => padding,
  availability: () =>
    probeTarget().then(
      () => ({ ok: true }),
      (error) => ({
        ok: false,
        reason: `it compiles WebAssembly with SIMD at run time, which fails here: ${messageOf(error)}`,
      }),
    ),
  parseConfig: (json) =>
    parseConfigFields<JitSettings>("jit", json, {
      threads: threadsField,
      profile: booleanField(false),
      relaxedSimd: booleanField(true),
      winograd: booleanField(true),
      padding: booleanField(true),
    }),
  cost,
  supports: (node) => verdictOn(repertoire, node),
  compile: compileGraph,
};
