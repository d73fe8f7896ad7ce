// A page has only the backends that it imports. An engine is fetched when its backend is first used.
import "sardonyx/jit";
import "sardonyx/wasm";
import "sardonyx/webgpu";

export const BACKENDS: readonly string[] = ["jit", "wasm", "webgpu", "reference"];
