import { fail, messageOf, quote, type Verdict } from "@sardonyx/core/kit";
import {
  availabilityOf,
  type Engine,
  type EngineModule,
  Queue,
  toEngineTensor,
  withExactInt8,
} from "@sardonyx/ort-session";
import { loadNativeEngine } from "@sardonyx/ort-session/native";
import type { InferenceSession } from "onnxruntime-common";
import { openAnchor } from "../anchor.ts";
import { NAME, type WebGpuConfig } from "../config.ts";
import { lossIn } from "../errors.ts";
import type { Platform } from "../platform.ts";
import { isOnHardware, mayHaveAdapter } from "./drivers.ts";

interface Adapter {
  readonly hasFloat16: boolean;
  readonly isHardware: boolean;
}

type PowerPreference = WebGpuConfig["powerPreference"];

const NO_ADAPTER =
  "there is no WebGPU adapter. It takes a GPU and its driver, which on Linux is Vulkan's, or a software driver named in VK_DRIVER_FILES";

/** All sessions share the engine's one device. */
const queue = new Queue();
const adapters = new Map<PowerPreference, Promise<Adapter>>();

function loadModule(): Promise<EngineModule> {
  // The engine reads this when the process makes its first session.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  return loadNativeEngine();
}

function providerSettings(powerPreference: PowerPreference): object {
  // Without robustness, an index that is out of range reads whatever lies beyond its buffer.
  return { powerPreference, enableRobustness: "1" };
}

/** Negates a float16, which only an adapter that has them can. */
async function examineAdapter(powerPreference: PowerPreference): Promise<Adapter> {
  const module = await loadModule();
  const session = await openAnchor(module, "float16", providerSettings(powerPreference));
  const feeds = { x: toEngineTensor(module, { dtype: "float16", dims: [1], data: new Uint16Array(1) }) };
  const hasFloat16 = await session.run(feeds, { logSeverityLevel: 4 }).then(
    () => true,
    () => false,
  );
  const isHardware = isOnHardware();
  await session.release();
  return { hasFloat16, isHardware };
}

function adapterFor(powerPreference: PowerPreference): Promise<Adapter> {
  const adapter = adapters.get(powerPreference) ?? queue.add(() => examineAdapter(powerPreference));
  adapters.set(powerPreference, adapter);
  return adapter;
}

async function availability(): Promise<Verdict> {
  const installed = await availabilityOf("onnxruntime-node", loadModule);
  if (!installed.ok) return installed;
  if (!mayHaveAdapter()) return { ok: false, reason: NO_ADAPTER };
  return adapterFor("high-performance").then(
    (): Verdict => installed,
    (error): Verdict => ({ ok: false, reason: `${NO_ADAPTER} (${messageOf(error).split(": ").at(-1)?.trim()})` }),
  );
}

let anchor: Promise<InferenceSession> | undefined;

/** The native engine reports a loss as a failed run, and makes a new device only when the old one has no sessions. */
async function whileAlive<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (lossIn(error) !== undefined) {
      void anchor?.then((session) => session.release());
      anchor = undefined;
    }
    throw error;
  }
}

function refuseInNode(what: string): never {
  const why = "onnxruntime-node keeps its device to itself";
  return fail("BackendError", `The backend ${quote(NAME)} takes ${what} only in browsers: ${why}.`);
}

export const nodePlatform: Platform = {
  availability,
  hasHardwareDevice: async () => (await availability()).ok && (await adapterFor("high-performance")).isHardware,

  async open({ powerPreference, threads }, { resources }) {
    if (resources.device !== undefined) refuseInNode("a GPUDevice");
    const { hasFloat16 } = await adapterFor(powerPreference);
    const module = await loadModule();
    const settings = providerSettings(powerPreference);
    anchor ??= queue.add(() => openAnchor(module, "float32", settings));
    await anchor;
    const extra = { ep: { webgpuexecutionprovider: settings }, session: { x64quantprecision: "1" } };
    // Idle threads would spin while the GPU works, so there are none unless asked for.
    const options = { intraOpNumThreads: threads ?? 1, extra };
    const engine: Engine = { backend: NAME, module, options, queue, readsFiles: true };
    return {
      engine,
      providerOptions: {},
      hasFloat16,
      bindsBuffers: true,
      whileAlive,
      correctForCpu: (graph, context) => withExactInt8(engine, graph, context),
      attach: async () => refuseInNode("device buffers"),
    };
  },
};
