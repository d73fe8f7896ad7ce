import { messageOf } from "@sardonyx/core/kit";

export type Koffi = typeof import("koffi");

/**
 * Bundlers do not follow this, so none meets a `.node` file. A CommonJS bundle has no URL of its own, and looks from
 * the program's script.
 */
const loader = (): NodeJS.Require =>
  process.getBuiltinModule("node:module").createRequire(import.meta.url ?? process.argv[1]);

/** A helper thread loads `koffi` by this path. */
export const koffiPath = (): string => loader().resolve("koffi");

let loaded: Koffi | undefined;

/** The optional dependency through which machine code is called. It is loaded on first use. */
export function ffi(): Koffi {
  try {
    loaded ??= loader()("koffi") as Koffi;
    return loaded;
  } catch (error) {
    const [problem] = messageOf(error).split("\n");
    throw new Error(`it needs the optional dependency "koffi" (${problem}). Run: npm install koffi`, { cause: error });
  }
}

export function once<Result>(make: () => Result): () => Result {
  let made: { readonly result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}
