import { type Graph, messageOf, quote, SardonyxError } from "@sardonyx/core/kit";
import { engineError } from "@sardonyx/ort-session";
import { NAME } from "./config.ts";

export function deviceLost(detail: string, cause?: unknown): SardonyxError {
  const message = `The backend ${quote(NAME)} has lost its GPU device: ${quote(detail)}. Dispose of the model and build it again.`;
  return new SardonyxError("BackendError", message, { cause });
}

const GPU_FAULTS: readonly (readonly [RegExp, string])[] = [
  [
    /exceeds the max(imum)? (buffer|storage buffer|allowed|binding)|out of memory/i,
    "A value is too large for this adapter.",
  ],
  [/requires f16/, "This adapter has no float16, and the graph uses it where it cannot be widened."],
  [/compute pipeline|WGSL|ShaderModule/i, "The shader for it did not compile on this adapter."],
  [/WebGPU validation failed/, "The adapter rejected the engine's commands."],
];

/** The engine's words for a lost device, if that is what its error tells. */
export function lossIn(error: unknown): string | undefined {
  return /device\]? (?:is |was )?lost.*/i.exec(messageOf(error))?.[0];
}

/** The error for a run that the engine failed. */
export function runError(error: unknown, graph: Graph): SardonyxError {
  if (error instanceof SardonyxError) return error;
  const said = messageOf(error);
  const loss = lossIn(error);
  if (loss !== undefined) return deviceLost(loss, error);
  const general = engineError(error, NAME, "run", graph);
  const fault = GPU_FAULTS.find(([pattern]) => pattern.test(said))?.[1];
  if (fault === undefined) return general;
  const hint = `hint: ${fault} Another backend can run the model, or with "composite" a part of it.`;
  return new SardonyxError("BackendError", `${general.message}\n  ${hint}`, { cause: error });
}
