import { version } from "@sardonyx/core";
import { type Backend, env, registerBackend } from "onnxruntime-common";
import { createSession } from "./create.ts";
import type { Platform } from "./platform.ts";
import { checkProvider, DEFAULT_PROVIDER, providerNames } from "./providers.ts";

/** A provider with a negative priority serves only a session that names it. */
const ONLY_BY_NAME = -1;

/** The package bundles a copy of onnxruntime-common, so this leaves a real engine in the same program alone. */
export function serveProviders(platform: Platform): void {
  const backend: Backend = {
    init: checkProvider,
    createInferenceSessionHandler: (source, options = {}) => createSession(source, options, platform),
  };
  for (const name of providerNames) registerBackend(name, backend, name === DEFAULT_PROVIDER ? 0 : ONLY_BY_NAME);
  // The engines' backends know an alias by this. `versions.web` stays unset, or transformers.js would fetch that engine.
  Object.defineProperty(env.versions, "sardonyx", { value: version, enumerable: true });
}
