import type { Backend, CompileContext, Executable, Graph } from "@sardonyx/core";
import {
  canonicalize,
  choiceField,
  describeValue,
  fail,
  isHeldBy,
  messageOf,
  nodeLabel,
  parseConfigFields,
  verdictOn,
} from "@sardonyx/core/kit";
import { loadGpuJs, type Mode, openDevice } from "./engine/open.ts";
import { GpuJsExecutable } from "./executable.ts";
import { planGraph } from "./operators/index.ts";
import { repertoire } from "./support.ts";

interface GpuJsConfig {
  readonly mode: Mode | undefined;
}

const NAME = "gpujs";

async function compile(graph: Graph, { mode }: GpuJsConfig, context: CompileContext): Promise<Executable> {
  const canonical = await canonicalize(repertoire, graph, context.limits);
  const odd = [...canonical.inputs, ...canonical.outputs].find((value) => !isHeldBy(repertoire, value));
  if (odd !== undefined) fail("UnsupportedOperator", `gpujs cannot hold ${describeValue(odd)}.`);
  const plan = planGraph(canonical);
  const { device, report } = await openDevice(mode);
  const placement = graph.nodes.map((node) => ({ node: nodeLabel(node), backend: NAME, reason: report }));
  return new GpuJsExecutable(plan, device, placement).build(context);
}

export const gpuJsBackend: Backend<GpuJsConfig> = {
  name: NAME,
  apiVersion: 1,
  needsFixedShapes: true,
  availability: () =>
    loadGpuJs().then(
      () => ({ ok: true }),
      (error) => ({ ok: false, reason: messageOf(error) }),
    ),
  hasHardwareDevice: async () => (await openDevice(undefined)).device.isHardware,
  parseConfig: (json) =>
    parseConfigFields<GpuJsConfig>(NAME, json, { mode: choiceField(["webgl2", "cpu"], undefined) }),
  supports: (node) => verdictOn(repertoire, node),
  compile,
};
