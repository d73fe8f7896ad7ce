// `auto` may choose an engine that is installed, whose answers would then only be compared with its own.
import { registerBackend } from "sardonyx";

const no = () => ({ ok: false, reason: "the test leaves it out" });

for (const name of ["cpu-native", "wasm", "webgpu"])
  registerBackend({
    name,
    apiVersion: 1,
    availability: async () => no(),
    parseConfig: () => ({}),
    supports: no,
    compile: no,
  });
