// A backend that answers with the id of its process, and that dies as native code does when it is fed -1.
import { registerBackend } from "@sardonyx/core";

export const fragileBackend = {
  name: "fragile",
  apiVersion: 1,
  needsFixedShapes: false,
  moduleUrl: import.meta.url,
  availability: async () => ({ ok: true }),
  parseConfig: (json) => json,
  supports: () => ({ ok: true }),
  async compile(_graph, { whenBuilt }) {
    if (whenBuilt === "crash") process.kill(process.pid, "SIGFPE");
    while (whenBuilt === "hang");
    return {
      async run([trips]) {
        if (trips.data[0] === -1n) process.kill(process.pid, "SIGFPE");
        return [{ dtype: "float32", dims: [1], data: Float32Array.of(process.pid) }];
      },
      dispose() {},
    };
  },
};

registerBackend(fragileBackend);
