// Workers in Node: a thread, or a child process.
import { fork } from "node:child_process";
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { fail, messageOf, quote } from "../errors/index.ts";
import type { Host, HostRequest } from "./backends.ts";
import type { Launcher } from "./connection.ts";
import type { Reply } from "./protocol.ts";

/**
 * These run only JavaScript and WebAssembly. A thread that is in native code cannot be stopped, and aborts the whole
 * process when that exits, so any other backend gets a process.
 */
const SAFE_ON_A_THREAD = ["jit", "wasm"];

const advice =
  'A bundler must leave the package "sardonyx" external, as the worker loads its files. In Next.js, add it to serverExternalPackages.';
const script = (): URL => new URL("./node-worker.ts", import.meta.url);

/** A bundler leaves the script out, or copies it without the files that it imports. */
function hasScript(): boolean {
  const folderOf = (url: string): string => url.slice(0, url.lastIndexOf("/"));
  try {
    return folderOf(script().href) === folderOf(import.meta.url) && existsSync(script());
  } catch {
    // A CommonJS bundle has no URL of its own.
    return false;
  }
}

/** Only the flags that decide how modules load. Others, such as --inspect and --input-type, would break the worker. */
function loaderFlags(): string[] {
  const repeated = { type: "string", multiple: true } as const;
  const options = { conditions: { ...repeated, short: "C" }, require: { ...repeated, short: "r" }, import: repeated };
  const { values } = parseArgs({ args: process.execArgv, options, strict: false });
  const flags = Object.keys(options).flatMap((name) =>
    [values[name] ?? []].flat().map((value) => `--${name}=${value}`),
  );
  return values["preserve-symlinks"] ? [...flags, "--preserve-symlinks"] : flags;
}

/** Under `node --watch`, Node itself tells the parent of each file that a worker loads. */
function onlyReplies(reply: (reply: Reply) => void): (message: object) => void {
  return (message) => {
    if ("result" in message || "error" in message) reply(message as Reply);
  };
}

const onThread: Launcher = {
  advice,
  start({ reply, ended }) {
    const worker = new Worker(script(), { execArgv: loaderFlags(), name: "sardonyx" });
    worker.on("message", onlyReplies(reply));
    worker.on("error", (error) => ended(`failed (${messageOf(error)})`));
    worker.on("exit", (code) => ended(`exited with the code ${code}`));
    return {
      send: (request, transfer) => worker.postMessage(request, transfer),
      keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: async () => void (await worker.terminate()),
    };
  },
};

const inProcess: Launcher = {
  advice,
  serializesViews: true,
  start({ reply, ended }) {
    const child = fork(script(), [`${process.pid}`], {
      execArgv: loaderFlags(),
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    const gone = new Promise<string>((resolve) => {
      child.on("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with the code ${code}`));
      // A message that cannot be sent is followed by an exit, which tells more.
      child.on("error", (error) => child.pid === undefined && resolve(`failed (${messageOf(error)})`));
    }).then(ended);
    child.on("message", onlyReplies(reply));
    function keepAlive(isBusy: boolean): void {
      // Bun's channel has neither method.
      for (const handle of [child, child.channel]) isBusy ? handle?.ref?.() : handle?.unref?.();
    }
    return {
      send: (request) => void child.send(request),
      keepAlive,
      stop() {
        keepAlive(true);
        child.kill("SIGKILL");
        return gone;
      },
    };
  },
};

export async function hostFor({ backends: { required, optional }, needsProcess }: HostRequest): Promise<Host> {
  if (!hasScript()) fail("BackendError", `A worker cannot start, because Sardonyx has been bundled. ${advice}`);
  const stranded = required.find(({ moduleUrl }) => moduleUrl === undefined);
  if (stranded !== undefined) {
    fail("BackendError", `The backend ${quote(stranded.name)} has no moduleUrl, so a worker cannot import it.`);
  }
  const modules = new Map(
    [...required, ...optional].flatMap(({ name, moduleUrl }) => (moduleUrl === undefined ? [] : [[name, moduleUrl]])),
  );
  const isSafe = [...modules.keys()].every((name) => SAFE_ON_A_THREAD.includes(name));
  return { launcher: isSafe && !needsProcess ? onThread : inProcess, modules };
}
