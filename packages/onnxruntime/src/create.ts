import { loadBareModel, readModelData } from "@sardonyx/core/bare";
import { env, type InferenceSession } from "onnxruntime-common";
import { findCaches } from "./caches.ts";
import { describePorts } from "./metadata.ts";
import { checkSessionOptions, externalDataOf, overriddenDims, ownCopy, threadsOf } from "./options.ts";
import type { Platform } from "./platform.ts";
import { onFirstProvider } from "./providers.ts";
import { Session } from "./session.ts";

export async function createSession(
  source: string | Uint8Array,
  options: InferenceSession.SessionOptions,
  platform: Platform,
): Promise<Session> {
  checkSessionOptions(options);
  const threads = { asked: threadsOf(options), forJit: platform.jitThreads() };
  const data = await readModelData(ownCopy(source), { externalData: externalDataOf(options) });
  const dims = overriddenDims(options, data);
  const fedBack = findCaches(data);
  const worker = Boolean(env.wasm.proxy);
  const model = await onFirstProvider(options.executionProviders ?? [], threads, (choice) =>
    loadBareModel(data, { ...choice, dims, worker, fedBack }),
  );
  try {
    return new Session(model, describePorts(data, model, dims), fedBack, platform);
  } catch (error) {
    await model.dispose();
    throw error;
  }
}
