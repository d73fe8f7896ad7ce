import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** No tool may call home. */
export const OFFLINE = {
  ...process.env,
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  ORT_DISABLE_TELEMETRY: "1",
};

/** Runs a command and gives both of its streams. A failure's message holds them too. */
export async function capture(cwd: string, command: string, ...args: string[]) {
  try {
    return await promisify(execFile)(command, args, { cwd, env: OFFLINE, maxBuffer: 2 ** 26 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Runs a command and gives what it printed. */
export async function run(cwd: string, command: string, ...args: string[]) {
  return (await capture(cwd, command, ...args)).stdout.trim();
}
