import type { CostedBackend } from "@sardonyx/core/kit";
import {
  type CompileContext,
  type Executable,
  fail,
  failUnsupported,
  type Graph,
  parseConfigFields,
  quote,
} from "@sardonyx/core/kit";
import { engineOverhead, engineSupports, type OpenSession } from "@sardonyx/ort-session";
import { configFields, NAME, type WebGpuConfig } from "./config.ts";
import { GpuExecutable } from "./executable.ts";
import { withoutFloat16 } from "./float16.ts";
import { type CpuNodes, findCpuNodes, lowerOntoGpu, placementOf } from "./placement.ts";
import type { Gpu, Platform } from "./platform.ts";
import { findResidentOutputs } from "./resident-state.ts";
import { openOnGpuAlone, openWithCpuFallback, type SessionPlan } from "./session.ts";

function refuseCpu(cpuNodes: CpuNodes): never {
  const who = `With "cpuFallback" off, the backend ${quote(NAME)}`;
  const refusals = Array.from(cpuNodes, ([node, reason]) => ({ node, reason }));
  if (refusals.length > 0) failUnsupported(who, refusals);
  return fail("UnsupportedOperator", `${who} cannot run this graph, as onnxruntime would put a part of it on the CPU.`);
}

/** Keeps as much of the graph on the GPU as it can. Most graphs fit whole, and are then not asked about node by node. */
async function openPlaced(graph: Graph, plan: SessionPlan, context: CompileContext): Promise<[OpenSession, CpuNodes]> {
  const whole = await openOnGpuAlone(graph, plan, context);
  if (whole !== undefined) return [whole, new Map()];
  const lowered = await lowerOntoGpu(graph, plan, context);
  const mended = lowered === graph ? undefined : await openOnGpuAlone(lowered, plan, context);
  if (mended !== undefined) return [mended, new Map()];
  const cpuNodes = await findCpuNodes(lowered, plan, context);
  if (!plan.config.cpuFallback) refuseCpu(cpuNodes);
  return [await openWithCpuFallback(await plan.gpu.correctForCpu(lowered, context), plan, context), cpuNodes];
}

async function compile(graph: Graph, gpu: Gpu, config: WebGpuConfig, context: CompileContext): Promise<Executable> {
  const { deviceBuffers, limits } = context;
  const restated = gpu.hasFloat16 && !config.widenFloat16 ? graph : withoutFloat16(graph, limits);
  const plan = { gpu, config, residentOutputs: gpu.bindsBuffers ? findResidentOutputs(graph, restated, context) : [] };
  const attached = deviceBuffers?.size ? await gpu.attach(graph, restated, deviceBuffers) : undefined;
  try {
    const [open, cpuNodes] = await openPlaced(restated, plan, context);
    const placement = placementOf(graph, cpuNodes);
    return new GpuExecutable({ graph, restated, open, plan, context, placement, attached, users: 0 });
  } catch (error) {
    attached?.dispose();
    throw error;
  }
}

export function makeWebGpuBackend(platform: Platform): CostedBackend<WebGpuConfig> {
  return {
    name: NAME,
    apiVersion: 1,
    needsFixedShapes: false,
    keepsStateOnDevice: true,
    availability: platform.availability,
    hasHardwareDevice: platform.hasHardwareDevice,
    parseConfig: (json) => parseConfigFields(NAME, json, configFields),
    // Below that work, the dispatches and the wait for the answer outweigh the arithmetic.
    cost: () => ({ ...engineOverhead, workPerMicrosecond: 1_000_000, leastWork: 250_000_000 }),
    supports: engineSupports,
    compile: async (graph, config, context) => compile(graph, await platform.open(config, context), config, context),
  };
}
