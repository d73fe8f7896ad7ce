// Which instruction set is used here, or why none is.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { messageOf, quote } from "@sardonyx/core/kit";
import { SYSTEMS } from "./system/pages.ts";
import { INSTRUCTION_SETS, type InstructionSet, processor } from "./system/processor.ts";
import { type NativeTarget, targetFor } from "./targets.ts";

const MOST_CHECK_MS = 60_000;

/** The sets that are here and no later than `cap`, the best first. */
function setsUpTo(cap: InstructionSet | undefined): InstructionSet[] {
  if (!SYSTEMS.includes(process.platform) || !["x64", "arm64"].includes(process.arch))
    throw new Error(`it makes no code for ${process.platform} on ${process.arch}`);
  const { sets } = processor();
  if (sets.length === 0) throw new Error("the processor lacks AVX2 with FMA");
  const isWithin = (set: InstructionSet): boolean =>
    cap === undefined ||
    (set[0] === cap[0] &&
      INSTRUCTION_SETS.indexOf(set) <= INSTRUCTION_SETS.indexOf(cap) &&
      (cap !== "avx512" || set !== "avx2-vnni"));
  return sets.filter(isWithin).reverse();
}

export async function checkInChild(set: InstructionSet): Promise<void> {
  const script = fileURLToPath(new URL("./self-check.ts", import.meta.url));
  if (!existsSync(script)) throw new Error(`its code for ${set} must be checked first, which a bundle cannot do`);
  // Electron starts as plain Node with this variable.
  const options = { timeout: MOST_CHECK_MS, windowsHide: true, env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } };
  const { execFile } = await import("node:child_process");
  const { stdout } = await promisify(execFile)(process.execPath, [script, set], options).catch((error) => ({
    stdout: error.signal ? `it was killed by ${error.signal}` : error.stderr || messageOf(error),
  }));
  if (stdout.trim() !== set) throw new Error(`its code for ${set} failed its check: ${stdout.trim().split("\n")[0]}`);
}

const targets = new Map<InstructionSet, Promise<NativeTarget>>();

async function checkedTarget(set: InstructionSet): Promise<NativeTarget> {
  // The tests run on Linux. Elsewhere code must first pass a check in a process of its own.
  if (process.platform !== "linux") await checkInChild(set);
  return targetFor(set, processor().cacheBytes);
}

/** The best that passes its check. It rejects with a reason that can follow "is not available:". */
export async function bestTarget(cap?: InstructionSet): Promise<NativeTarget> {
  let failure: unknown;
  for (const set of setsUpTo(cap)) {
    try {
      const target = targets.get(set) ?? checkedTarget(set);
      targets.set(set, target);
      return await target;
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure ?? new Error(`the processor has nothing of ${quote(cap ?? "")}`);
}

/** The lanes of the best set here, without any check of it. */
export function expectedLanes(): number {
  const [set] = setsUpTo(undefined);
  return set.startsWith("avx512") ? 16 : set.startsWith("avx") ? 8 : 4;
}
