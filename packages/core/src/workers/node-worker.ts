// The script of a worker in Node, whether it is a thread or a child process.
import "../files/node-files.ts";
import "../ops/node-kernels.ts";
import { parentPort, Worker } from "node:worker_threads";
import { serve } from "./serve.ts";

const importModule = (url: string): Promise<unknown> => import(/* @vite-ignore */ url);

/** A run may block this process for ever, so another thread ends it once its parent is gone. */
const WATCHDOG = `
  import("node:worker_threads").then(({ workerData: parent }) =>
    setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGKILL"), 200));`;

function serveInProcess(): void {
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: Number(process.argv[2]) }).unref();
  // These go to a whole group of processes. The parent may want its runs to finish, and this one follows it anyway.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
  const end = (): boolean => process.kill(process.pid, "SIGKILL");
  process.on("disconnect", end);
  process.on(
    "message",
    serve((reply) => process.send?.(reply, (error: unknown) => error && end()), importModule),
  );
}

const port = parentPort;
if (port === null) serveInProcess();
else
  port.on(
    "message",
    serve((reply, transfer) => port.postMessage(reply, transfer), importModule),
  );
