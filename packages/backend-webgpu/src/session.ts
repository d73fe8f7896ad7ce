import { type CompileContext, type Graph, messageOf, SardonyxError } from "@sardonyx/core/kit";
import {
  type Boundary,
  type Engine,
  type EngineModel,
  engineNameOf,
  type OpenSession,
  openSession,
  sessionOptionsOf,
} from "@sardonyx/ort-session";
import type { InferenceSession } from "onnxruntime-common";
import type { WebGpuConfig } from "./config.ts";
import { needsChannelsFirst, whyNotOnGpu } from "./faulty-kernels.ts";
import type { Gpu } from "./platform.ts";

export interface SessionPlan {
  readonly gpu: Gpu;
  readonly config: WebGpuConfig;
  /** The positions of the outputs that runs leave on the GPU. */
  readonly residentOutputs?: readonly number[];
}

/** Being a SardonyxError, it ends `openSession`, which would otherwise restate the graph and try again. */
class NeedsCpu extends SardonyxError {
  constructor() {
    super("UnsupportedOperator", "The graph needs the engine's CPU kernels.");
  }
}

/** Where each value's first part is among the engine's inputs or outputs. */
export function partOffsets(adapters: readonly { readonly parts: readonly unknown[] }[]): number[] {
  let end = 0;
  return adapters.map(({ parts }) => {
    end += parts.length;
    return end - parts.length;
  });
}

function engineFor({ gpu, config, residentOutputs = [] }: SessionPlan, mayUseCpu: boolean): Engine {
  const { module, options: own } = gpu.engine;
  const session = { ...(own.extra?.session as object), disable_cpu_ep_fallback: mayUseCpu ? "0" : "1" };

  async function createSession(model: EngineModel, boundary: Boundary): Promise<InferenceSession> {
    const forceCpuNodeNames = boundary.graph
      .allNodes()
      .filter((node) => whyNotOnGpu(node, gpu) !== undefined)
      .map(engineNameOf);
    if (!mayUseCpu && forceCpuNodeNames.length > 0) throw new NeedsCpu();
    const provider = {
      ...gpu.providerOptions,
      name: "webgpu",
      preferredLayout: needsChannelsFirst(boundary.graph) ? "NCHW" : config.layout,
      ...(forceCpuNodeNames.length > 0 && { forceCpuNodeNames }),
    };
    const offsets = partOffsets(boundary.outputs);
    const locations = residentOutputs.map((i) => [model.outputNames[offsets[i]], "gpu-buffer"] as const);
    const options = {
      ...model.options,
      executionProviders: [provider],
      ...(locations.length > 0 && { preferredOutputLocation: Object.fromEntries(locations) }),
    };
    try {
      return await gpu.whileAlive(() => module.InferenceSession.create(model.bytes, options));
    } catch (error) {
      // Beside a GPU provider, the engine tells of a kernel that it lacks without the version that a remedy goes by.
      if (/Provider type for \w+ node/.test(messageOf(error))) {
        const onCpuAlone = await module.InferenceSession.create(model.bytes, { ...model.options, extra: {} });
        await onCpuAlone.release();
      }
      throw /fallback to CPU EP has been explicitly disabled/.test(messageOf(error)) ? new NeedsCpu() : error;
    }
  }

  const options = { ...own, ...sessionOptionsOf(config), extra: { ...own.extra, session } };
  return { ...gpu.engine, options, createSession };
}

export function openWithCpuFallback(graph: Graph, plan: SessionPlan, context: CompileContext): Promise<OpenSession> {
  return openSession(engineFor(plan, true), graph, context);
}

/** Gives nothing when the engine would put any node on the CPU. */
export async function openOnGpuAlone(
  graph: Graph,
  plan: SessionPlan,
  context: CompileContext,
): Promise<OpenSession | undefined> {
  try {
    return await openSession(engineFor(plan, false), graph, context);
  } catch (error) {
    if (error instanceof NeedsCpu) return undefined;
    throw error;
  }
}

/** Waits its turn, as releasing a session during a run is an error. */
export function release({ engine }: Gpu, { session }: OpenSession): Promise<void> {
  return engine.queue.add(() => session.release());
}
