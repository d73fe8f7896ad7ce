import { registerBackend } from "@sardonyx/core";
import { jitBackend } from "./backend.ts";

registerBackend({ ...jitBackend, moduleUrl: import.meta.url });
