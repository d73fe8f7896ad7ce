import { type ConfigFields, choiceField, threadsField } from "@sardonyx/core/kit";
import type { InferenceSession } from "onnxruntime-common";

const LOG_LEVELS = ["verbose", "info", "warning", "error", "fatal"] as const;

/** The keys that every onnxruntime backend takes. */
export interface SessionConfig {
  readonly threads: number | undefined;
  readonly graphOptimizationLevel: "disabled" | "basic" | "extended" | "all";
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export const sessionFields: ConfigFields<SessionConfig> = {
  threads: threadsField,
  graphOptimizationLevel: choiceField(["disabled", "basic", "extended", "all"], "all"),
  // Errors are thrown, so the engine need not print them too.
  logLevel: choiceField(LOG_LEVELS, "fatal"),
};

export function sessionOptionsOf({ graphOptimizationLevel, logLevel }: SessionConfig): InferenceSession.SessionOptions {
  return { graphOptimizationLevel, logSeverityLevel: LOG_LEVELS.indexOf(logLevel) as 0 | 1 | 2 | 3 | 4 };
}
