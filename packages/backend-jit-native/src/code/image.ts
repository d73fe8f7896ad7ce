import type { Routine } from "@sardonyx/compiler/ir";
import { FRAME_ALIGNMENT } from "./architecture.ts";
import { CodeBuffer } from "./code-buffer.ts";
import { type Label, type Line, label } from "./instructions.ts";
import { Pool } from "./pool.ts";
import { type Callee, type Linker, writeRoutine } from "./routines.ts";
import type { ImageContext } from "./selector.ts";

/** The room for the gate, after which come the pool and then the routines. */
const GATE_BYTES = 512;
const ROUTINE_ALIGNMENT = 32;

/** Machine code that runs wherever it is put. It starts with the gate. */
export interface Image {
  readonly bytes: Uint8Array;
  /** The offset of the entry routine. */
  readonly entry: number;
  /** That of each routine that threads share. */
  readonly jobs: readonly number[];
}

export interface ImageOptions extends Omit<ImageContext, "pool"> {
  /** Sees each routine, from its label on. */
  readonly observe?: ((lines: readonly Line[]) => void) | undefined;
}

/** Writes `entry` and all that it calls. */
export function writeImage(entry: Routine, options: ImageOptions): Image {
  const context = { ...options, pool: new Pool(GATE_BYTES) };
  const code = new CodeBuffer();
  const callees = new Map<Routine, Callee>();
  const jobs: Label[] = [];
  function write(routine: Routine): Callee {
    const { lines, callsHost } = writeRoutine(context, linker, routine);
    const start = label(`${routine.label}${callees.size}`);
    lines.unshift(start);
    code.align(ROUTINE_ALIGNMENT);
    code.assemble(lines);
    options.observe?.(lines);
    callees.set(routine, { start, callsHost });
    return { start, callsHost };
  }
  const linker: Linker = {
    calleeFor: (routine) => callees.get(routine) ?? write(routine),
    jobFor: (routine) => jobs.push(linker.calleeFor(routine).start) - 1,
  };
  const { start } = write(entry);

  const image = new CodeBuffer();
  image.assemble(options.architecture.gate);
  image.append(new Uint8Array(GATE_BYTES - image.length));
  image.append(context.pool.bytes);
  image.align(FRAME_ALIGNMENT);
  const offsetOf = ({ position = 0 }: Label): number => image.length + position;
  const offsets = { entry: offsetOf(start), jobs: jobs.map(offsetOf) };
  image.append(code.bytes);
  return { bytes: image.bytes, ...offsets };
}
