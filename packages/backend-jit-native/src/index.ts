import { registerBackend } from "@sardonyx/core";
import { nativeBackend } from "./backend.ts";

registerBackend({ ...nativeBackend, moduleUrl: import.meta.url });
