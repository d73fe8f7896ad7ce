import { declareCoreBackend } from "../backends/registry.ts";

// These are imported on first use, so that a page that names another backend does not fetch them.
declareCoreBackend("reference", async () => (await import("../reference/index.ts")).referenceBackend);
declareCoreBackend("composite", async () => (await import("./composite/index.ts")).compositeBackend);
declareCoreBackend("auto", async () => (await import("./auto/index.ts")).autoBackend);
