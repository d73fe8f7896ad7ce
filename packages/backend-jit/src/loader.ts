import type { BandFunction, Callbacks, LoadedCode, Loader } from "@sardonyx/host";
import { POOL_BYTES, writeModule } from "./wasm/index.ts";

const fmod = (a: number, b: number): number => a % b;

/** Helpers never call the callbacks, but must have something to import. No function in here may have a name. */
function loadInHelper(module: unknown, memory: WebAssembly.Memory): BandFunction[] {
  const host = Object.fromEntries([["fmod", (a: number, b: number) => a % b]]);
  const imports = {
    Math,
    host: Object.assign(host, { memory, host: Number, share: Number, mark: Number }),
  } as unknown as WebAssembly.Imports;
  return Object.values(new WebAssembly.Instance(module as WebAssembly.Module, imports).exports) as BandFunction[];
}

export async function instantiate(
  bytes: Uint8Array<ArrayBuffer>,
  memory: WebAssembly.Memory,
  callbacks: Callbacks = {},
): Promise<LoadedCode> {
  const imports = { Math, host: { memory, fmod, ...callbacks } } as unknown as WebAssembly.Imports;
  const { module, instance } = await WebAssembly.instantiate(bytes, imports);
  const { run, ...bands } = instance.exports;
  return { run: run as LoadedCode["run"], bands: Object.values(bands) as BandFunction[], forHelpers: module };
}

/** `onModule` sees the bytes of each module before they are compiled. */
export function wasmLoader(relaxedSimd: boolean, onModule?: (bytes: Uint8Array) => void): Loader {
  return {
    poolBytes: POOL_BYTES,
    loadInHelper,
    load(entry, addresses, heap, callbacks) {
      const asked = (["host", "mark", "share"] as const).filter((name) => callbacks[name] !== undefined);
      const { module } = writeModule(entry, { relaxedSimd, addresses, sharedMemory: heap.isShared, callbacks: asked });
      const bytes = module.encode();
      onModule?.(bytes);
      return instantiate(bytes, heap.memory, callbacks);
    },
  };
}
