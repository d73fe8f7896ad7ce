import { registerBackend } from "@sardonyx/core";
import { gpuJsBackend } from "./backend.ts";

registerBackend(gpuJsBackend);
