import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a command and gives what it printed. A failure's message holds that too. */
export async function run(cwd: string, command: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(command, args, { cwd })).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
