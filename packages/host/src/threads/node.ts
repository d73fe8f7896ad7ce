import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Helper, Replies, type Script } from "./helper.ts";

export const coreCount = (): number => availableParallelism();

export function spawn(script: Script): Helper {
  // The program's own flags, such as its loaders, would only slow the start.
  const worker = new Worker(script('require("node:worker_threads").parentPort'), { eval: true, execArgv: [], env: {} });
  const replies = new Replies();
  worker.on("error", (error) => replies.fail(error));
  worker.on("message", () => {
    replies.receive();
    if (!replies.isWaiting) worker.unref();
  });
  worker.unref();
  return {
    ask(letter) {
      worker.ref();
      worker.postMessage(letter);
      return replies.next();
    },
    stop: () => void worker.terminate(),
  };
}
