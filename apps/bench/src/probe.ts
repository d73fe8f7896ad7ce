import { fork } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export interface ProbeResult<Found = undefined> {
  readonly milliseconds: number;
  /** The peak resident memory of the whole process. */
  readonly peakBytes: number;
  /** How much the task raised that peak. */
  readonly addedBytes: number;
  /** What the task itself gave. */
  readonly found: Found;
}

/** An uncaught error's message, which may have several lines, up to its stack. */
const MESSAGE = /^\w*Error\b.*(\n(?!\s+at ).+)*/m;

/** Runs a program of probes/ in a fresh process, on the built package unless `flags` ask for the sources. */
export async function runProbe<Found = undefined>(
  name: string,
  task: object | string,
  flags: readonly string[] = [],
): Promise<ProbeResult<Found>> {
  const child = fork(new URL(`./probes/${name}.js`, import.meta.url), {
    execArgv: ["--expose-gc", ...flags],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const stderr = text(child.stderr as NodeJS.ReadableStream);
  let result: ProbeResult<Found> | undefined;
  // Ended at once, as an engine may still be compiling in the background.
  child.once("message", (message: ProbeResult<Found>) => {
    result = message;
    child.kill("SIGKILL");
  });
  child.send(task);
  await once(child, "close");
  if (result === undefined) throw new Error(MESSAGE.exec(await stderr)?.[0] ?? (await stderr).slice(-500));
  return result;
}
