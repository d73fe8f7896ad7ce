import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import type { CaseSource } from "./cases.ts";
import type { CaseResult, Subject } from "./run-case.ts";

/** What a child process is told when it starts. */
export interface ChildSetup extends Subject {
  /** The URLs of modules that register the backend, or export it as their default. */
  readonly imports?: readonly string[];
  /** Runs the cases in a page of Chromium. */
  readonly inBrowser?: boolean | undefined;
}

export interface IsolationOptions extends ChildSetup {
  /** How long one case may take before it counts as crashed. */
  readonly timeoutSeconds?: number;
  /** How many child processes run at once. */
  readonly jobs?: number;
  readonly onResult?: (result: CaseResult) => void;
  /** The program of the child processes. */
  readonly script?: URL;
}

type Reply = { readonly message: unknown } | { readonly failure: string };

const DEFAULT_TIMEOUT_SECONDS = 120;
const LEAST_SECONDS_TO_START = 60;
const STDERR_KEPT = 600;

/** A child process that answers each message with one of its own. */
class Child {
  readonly #process: ChildProcess;
  readonly #hasBrowser: boolean;
  #stderr = "";
  #ended: string | undefined;
  #settle: ((reply: Reply) => void) | undefined;

  constructor(script: URL, setup: ChildSetup) {
    this.#hasBrowser = setup.inBrowser ?? false;
    this.#process = fork(script, [JSON.stringify(setup)], { stdio: ["ignore", "inherit", "pipe", "ipc"] });
    this.#process.stderr?.on("data", (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.#process.on("message", (message) => this.#settle?.({ message }));
    const end = (how: string): void => {
      this.#ended ??= `${how} ${this.#stderr}`.trim();
      this.#settle?.({ failure: this.#ended });
    };
    this.#process.on("error", (error) => end(`The process failed: ${error.message}.`));
    this.#process.on("close", (code, signal) => end(`The process ended with ${signal ?? `the code ${code}`}.`));
  }

  /** Sends `message`, if there is one, and waits for the next reply. */
  ask(message: CaseSource | undefined, seconds: number): Promise<Reply> {
    if (this.#ended !== undefined) return Promise.resolve({ failure: this.#ended });
    this.#stderr = "";
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve({ failure: `There was no answer within ${seconds} s.` }), seconds * 1000);
      this.#settle = (reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
      if (message !== undefined) this.#process.send(message);
    });
  }

  stop(): void {
    // A child with a browser must close it, and still can when the page hangs.
    if (this.#hasBrowser && this.#process.connected) this.#process.disconnect();
    else this.#process.kill("SIGKILL");
  }
}

async function startChild(options: IsolationOptions, seconds: number): Promise<Child> {
  const { backend, config, imports, inBrowser } = options;
  const script = options.script ?? new URL(`./child${extname(import.meta.url)}`, import.meta.url);
  const child = new Child(script, { backend, config, imports, inBrowser });
  const reply = await child.ask(undefined, Math.max(seconds, LEAST_SECONDS_TO_START));
  if ("message" in reply && reply.message === "ready") return child;
  child.stop();
  throw new Error(`The backend ${backend} did not start. ${"failure" in reply ? reply.failure : reply.message}`);
}

/** Runs cases in child processes. One that dies or hangs costs only the case in hand, and another takes its place. */
export async function runIsolated(sources: readonly CaseSource[], options: IsolationOptions): Promise<CaseResult[]> {
  const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const results = new Array<CaseResult>(sources.length);
  const queue = sources.entries();
  async function work(): Promise<void> {
    let child: Child | undefined;
    try {
      for (const [i, source] of queue) {
        child ??= await startChild(options, seconds);
        const reply = await child.ask(source, seconds);
        if ("failure" in reply) {
          results[i] = { name: source.name, status: "crashed", detail: reply.failure };
          child.stop();
          child = undefined;
        } else {
          results[i] = reply.message as CaseResult;
        }
        options.onResult?.(results[i]);
      }
    } finally {
      child?.stop();
    }
  }
  await Promise.all(Array.from({ length: options.jobs ?? 1 }, work));
  return results;
}
