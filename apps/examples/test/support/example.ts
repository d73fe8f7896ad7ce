import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished, vi } from "vitest";

export const examples = join(import.meta.dirname, "../..");
const { scripts } = JSON.parse(readFileSync(join(examples, "package.json"), "utf8"));
const PATH = [dirname(process.execPath), join(examples, "node_modules/.bin"), process.env.PATH].join(delimiter);

/** Waits that end with the test's own timeout, however loaded the machine is. */
export const PATIENTLY = { timeout: 170_000, interval: 20 };

export function launch(command: string, args: string[], env = {}) {
  const child = spawn(command, args, { cwd: examples, env: { ...process.env, PATH, ...env } });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => (printed[stream] += text));
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  const all = () => stripVTControlCharacters(printed.stdout + printed.stderr);
  return {
    ended,
    kill(signal: NodeJS.Signals = "SIGKILL") {
      child.kill(signal);
      return ended;
    },
    /** Gives the match once the process has printed it. */
    async prints(pattern: RegExp) {
      await vi.waitUntil(() => pattern.test(all()) || child.exitCode !== null, PATIENTLY);
      const match = pattern.exec(all());
      if (match === null) throw new Error(`The process ended without printing ${pattern}:\n${all()}`);
      return match;
    },
  };
}

/** Starts a script of package.json as npm does, but with no process between the test's signals and the example. */
export function launchScript(script: string, args: string[], env = {}) {
  return launch("sh", ["-c", `exec ${scripts[script]} "$@"`, script, ...args], env);
}

/** The same, for the length of one test. */
export function start(script: string, args: string[] = [], env = {}) {
  const example = launchScript(script, args, env);
  onTestFinished(async () => void (await example.kill()));
  return example;
}

/** Runs an example that should succeed, and gives the lines that it printed. */
export async function run(script: string, args: string[] = [], env = {}) {
  const { code, stdout, stderr } = await start(script, args, env).ended;
  if (code !== 0) throw new Error(`${script} ended with ${code}:\n${stderr}`);
  return stdout.trimEnd().split("\n");
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sardonyx-example-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
