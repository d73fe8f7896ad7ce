import { registerBackend } from "@sardonyx/core";
import { jitBackend } from "./backend.ts";

export * from "./ahead/index.ts";

registerBackend({ ...jitBackend, moduleUrl: import.meta.url });
