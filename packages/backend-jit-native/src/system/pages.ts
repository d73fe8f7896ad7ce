// Memory for code. A page is writable until its code is in place, and executable only from then on.
import { fail } from "@sardonyx/core/kit";
import { ffi, once } from "./ffi.ts";

interface PageCalls {
  /** Gives 0 if it cannot. */
  map(bytes: number): number;
  /** Makes the pages executable, and no longer writable. */
  seal(address: number, bytes: number): boolean;
  unmap(address: number, bytes: number): void;
  lastError(): number;
}

const [READ, WRITE, EXECUTE] = [1, 2, 4];
const PRIVATE = 2;

function posixCalls(): PageCalls {
  const koffi = ffi();
  const c = koffi.load(null);
  const mmap = c.func("intptr_t mmap(uintptr_t, size_t, int, int, int, int64_t)");
  const mprotect = c.func("int mprotect(uintptr_t, size_t, int)");
  const isLinux = process.platform === "linux";
  const anonymous = isLinux ? 0x20 : 0x1000;
  // Linux brings the instruction cache up to date itself, when a page first becomes executable.
  const flush = isLinux ? undefined : c.func("void sys_icache_invalidate(uintptr_t, size_t)");
  return {
    map: (bytes) => Math.max(Number(mmap(0, bytes, READ | WRITE, PRIVATE | anonymous, -1, 0)), 0),
    seal(address, bytes) {
      flush?.(address, bytes);
      return mprotect(address, bytes, READ | EXECUTE) === 0;
    },
    unmap: c.func("int munmap(uintptr_t, size_t)"),
    lastError: koffi.errno,
  };
}

const [COMMIT_AND_RESERVE, RELEASE, READ_WRITE, EXECUTE_READ] = [0x3000, 0x8000, 0x04, 0x20];
const THIS_PROCESS = -1;

function windowsCalls(): PageCalls {
  const kernel = ffi().load("kernel32.dll");
  const allocate = kernel.func("uintptr_t VirtualAlloc(uintptr_t, size_t, uint32_t, uint32_t)");
  const protect = kernel.func("int VirtualProtect(uintptr_t, size_t, uint32_t, void *)");
  const flush = kernel.func("int FlushInstructionCache(intptr_t, uintptr_t, size_t)");
  const free = kernel.func("int VirtualFree(uintptr_t, size_t, uint32_t)");
  return {
    map: (bytes) => Number(allocate(0, bytes, COMMIT_AND_RESERVE, READ_WRITE)),
    seal: (address, bytes) =>
      protect(address, bytes, EXECUTE_READ, new Uint32Array(1)) !== 0 && flush(THIS_PROCESS, address, bytes) !== 0,
    unmap: (address) => free(address, 0, RELEASE),
    lastError: kernel.func("uint32_t GetLastError()"),
  };
}

export const SYSTEMS: readonly string[] = ["linux", "darwin", "win32"];

const calls = once(() => (process.platform === "win32" ? windowsCalls() : posixCalls()));

/** The C library, with its mathematics. */
export const cLibrary: () => ReturnType<ReturnType<typeof ffi>["load"]> = once(() =>
  ffi().load(process.platform === "win32" ? "ucrtbase.dll" : null),
);

const copy = once(() => cLibrary().func("void *memcpy(uintptr_t, const void *, size_t)"));

export interface Pages {
  readonly address: number;
  free(): void;
}

export function mapCode(code: Uint8Array): Pages {
  const { map, seal, unmap, lastError } = calls();
  const { length } = code;
  const address = map(length);
  if (address === 0) fail("LimitExceeded", `The system gave no ${length} bytes for code (error ${lastError()}).`);
  copy()(address, code, length);
  if (seal(address, length)) return { address, free: () => unmap(address, length) };
  const error = lastError();
  unmap(address, length);
  return fail("BackendError", `The system does not let this process run code that it has made (error ${error}).`);
}

const PREFER_HUGE_PAGES = 14;
const HUGE_PAGE_BYTES = 2 ** 21;
const advise = once(() => cLibrary().func("int madvise(uintptr_t, size_t, int)"));

/** Large pages are quicker to touch for the first time, and to look up. Linux often gives them only if it is asked. */
export function preferHugePages({ buffer }: WebAssembly.Memory): void {
  if (process.platform === "linux" && buffer.byteLength >= 2 * HUGE_PAGE_BYTES)
    advise()(addressOf(buffer), buffer.byteLength, PREFER_HUGE_PAGES);
}

export const addressOf = (buffer: ArrayBufferLike): number => Number(ffi().address(new Uint8Array(buffer)));
