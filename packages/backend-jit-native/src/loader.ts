import { fail } from "@sardonyx/core/kit";
import type { BandFunction, Callbacks, LoadedCode, Loader } from "@sardonyx/host";
import type { Architecture } from "./code/architecture.ts";
import { type Image, type ImageOptions, writeImage } from "./code/image.ts";
import { koffiPath } from "./system/ffi.ts";
import { type Caller, enter, functionAt, GATE_OPERANDS, type Gate, gateAt } from "./system/gate.ts";
import { addressOf, mapCode, type Pages, preferHugePages } from "./system/pages.ts";

interface ForHelpers {
  readonly koffiPath: string;
  readonly operands: readonly string[];
  readonly image: number;
  readonly jobs: readonly number[];
}

/** No function in here may have a name. Shared memory never moves. */
function loadInHelper(code: unknown, memory: WebAssembly.Memory): BandFunction[] {
  const { koffiPath: path, operands, image, jobs } = code as ForHelpers;
  const koffi = process.getBuiltinModule("node:module").createRequire(path)(path);
  // It sets up its stack for calls only when a library is loaded.
  koffi.load(null);
  const gate: Gate = koffi.decode(BigInt(image), koffi.proto("int32_t", operands));
  const heap = Number(koffi.address(new Uint8Array(memory.buffer)));
  return jobs.map((job) => (ports, round, thread, band) => gate(heap, image, image + job, ports, round, thread, band));
}

/** Frees the code of a model that was dropped without being disposed. */
const forgotten = new FinalizationRegistry<Pages>((pages) => pages.free());

function start({ bytes, entry, jobs }: Image, memory: WebAssembly.Memory, callbacks: Callbacks): LoadedCode {
  const pages = mapCode(bytes);
  const image = pages.address;
  let gate = gateAt(image);
  let [buffer, heap] = [memory.buffer, addressOf(memory.buffer)];
  const caller: Caller = {
    callbacks,
    // Some runtimes move a memory when it grows.
    heapAddress() {
      if (memory.buffer !== buffer) [buffer, heap] = [memory.buffer, addressOf(memory.buffer)];
      return heap;
    },
  };
  forgotten.register(caller, pages, pages);
  return {
    run: (ports) => enter(caller, gate, image, image + entry, ports),
    bands: jobs.map(
      (job) => (ports, round, thread, band) => gate(heap, image, image + job, ports, round, thread, band),
    ),
    forHelpers:
      jobs.length > 0 && ({ koffiPath: koffiPath(), operands: GATE_OPERANDS, image, jobs } satisfies ForHelpers),
    release() {
      gate = () => fail("UnknownError", "Code was called after it had been freed.");
      if (forgotten.unregister(pages)) pages.free();
    },
  };
}

export function nativeLoader(architecture: Architecture, observe?: ImageOptions["observe"]): Loader {
  return {
    poolBytes: 0,
    loadInHelper,
    onGrowth: preferHugePages,
    load: async (entry, addresses, { memory }, callbacks) =>
      start(writeImage(entry, { architecture, addresses, functionAt, observe }), memory, callbacks),
  };
}
