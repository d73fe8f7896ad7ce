import util from "node:util";
import { registerBackend } from "@sardonyx/core";
import { makeTfjsBackend } from "./backend.ts";
import { type EngineConfig, loadWasm } from "./engine/start.ts";

/** @tensorflow/tfjs-node calls these, and Node has dropped them. */
const DROPPED_FROM_UTIL = {
  isArray: Array.isArray,
  isNullOrUndefined: (value: unknown) => value === null || value === undefined,
};

async function loadNative({ threads }: Partial<EngineConfig>): Promise<void> {
  for (const [name, shim] of Object.entries(DROPPED_FROM_UTIL))
    if (!(name in util)) Object.assign(util, { [name]: shim });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  if (threads !== undefined) process.env.TF_NUM_INTRAOP_THREADS = String(threads);
  await import("@tensorflow/tfjs-node");
}

/** The wasm engine's loader adds handlers that would rethrow the program's uncaught errors past its own. */
async function withoutProcessHandlers<Made>(make: () => Promise<Made>): Promise<Made> {
  const emitter: NodeJS.EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  const made = make();
  for (const event of events) {
    for (const listener of emitter.listeners(event))
      if (!before.has(listener)) emitter.off(event, listener as () => void);
  }
  return made;
}

registerBackend({
  ...makeTfjsBackend([
    { name: "node", load: loadNative },
    { name: "wasm", load: loadWasm, around: withoutProcessHandlers },
    { name: "cpu", load: () => import("@tensorflow/tfjs-backend-cpu") },
  ]),
  moduleUrl: import.meta.url,
});
