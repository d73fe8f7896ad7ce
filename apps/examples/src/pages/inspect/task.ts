// The page does one thing at a time, so that nothing else slows a race. That thing shows its progress, and can be cancelled.
import { type Caller, connect } from "../connect.ts";
import { messageOf } from "../format.ts";
import { byId, setHidden, showError } from "../view.ts";
import type { Inspector } from "./worker.ts";

export interface Task {
  readonly signal: AbortSignal;
  /** `done` is from 0 to 1, where it can be told. */
  report(doing: string, done?: number): void;
  /** Makes one call in a worker of its own, whose memory is freed when the call ends. */
  readonly inWorker: Caller<Inspector>;
}

let current: AbortController | undefined;

function taskOf(signal: AbortSignal): Task {
  return {
    signal,
    report(doing, done) {
      if (signal.aborted) return;
      byId("doing").textContent = `${doing}…`;
      if (done === undefined) byId("progress").removeAttribute("value");
      else byId<HTMLProgressElement>("progress").value = done;
    },
    async inWorker(call) {
      const finished = new AbortController();
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      return connect<Inspector>(
        worker,
        AbortSignal.any([signal, finished.signal]),
      )(call).finally(() => finished.abort());
    },
  };
}

/** Cancels the task in hand, runs this one, and shows its error. Gives whether it ran to its end. */
export async function runTask(work: (task: Task) => Promise<void>): Promise<boolean> {
  current?.abort();
  const controller = new AbortController();
  current = controller;
  const starter = document.activeElement as HTMLElement;
  byId("task").hidden = false;
  try {
    await work(taskOf(controller.signal));
    return true;
  } catch (error) {
    if (!controller.signal.aborted) showError(messageOf(error));
    return false;
  } finally {
    const canRefocus = starter !== document.body && starter.checkVisibility() && !byId("task").contains(starter);
    if (current === controller) setHidden(byId("task"), true, canRefocus ? starter : byId("choose-files"));
  }
}

byId("cancel").addEventListener("click", () => current?.abort());
addEventListener("keydown", ({ key }) => key === "Escape" && current?.abort());
