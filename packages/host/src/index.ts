export { buildExecutable } from "./build.ts";
export { CONTROL_BYTES, Heap, MOST_PAGES, PAGE_BYTES } from "./heap.ts";
export { link, type PortPlace } from "./link.ts";
export type { Addresses, Arranger, Callbacks, LoadedCode, Loader } from "./loader.ts";
export type { HostOptions } from "./start.ts";
export type { BandFunction } from "./threads/protocol.ts";
