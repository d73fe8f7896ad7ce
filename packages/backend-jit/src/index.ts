import { registerBackend } from "@sardonyx/core";
import { webWorkerScripts } from "@sardonyx/core/kit";
import { jitBackend } from "./backend.ts";

export * from "./ahead/index.ts";

registerBackend(jitBackend);
webWorkerScripts.set("jit", () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
