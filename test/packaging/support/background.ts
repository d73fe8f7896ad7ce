import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished, vi } from "vitest";
import { OFFLINE } from "./run.ts";

export const PATIENTLY = { timeout: 120_000, interval: 50 };

/** Starts a command that runs, with all that it starts, until the test ends. */
export function background(cwd: string, command: string, args: string[], env = {}) {
  const child = spawn(command, args, { cwd, env: { ...OFFLINE, ...env }, detached: true });
  const exited = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  });
  /** Waits for `find` to give something. It is passed all that has been printed. */
  return async function until(find) {
    const found = () => find(stripVTControlCharacters(printed));
    await vi.waitUntil(() => found() || child.exitCode !== null, PATIENTLY);
    if (!found()) throw new Error(`${command} ended early:\n${printed}`);
    return found();
  };
}
