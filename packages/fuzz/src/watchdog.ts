// A thread that ends its process when one trial takes too much, and says where the main thread then was. It counts
// processor time, so a busy machine makes no difference.
import { writeSync } from "node:fs";
import { Session } from "node:inspector";
import { workerData } from "node:worker_threads";

export interface Caps {
  readonly seconds: number;
  readonly megabytes: number;
}

export interface WatchdogData extends Caps {
  /** The number of the trial in hand, in shared memory. It is 0 between trials. */
  readonly trial: Int32Array;
}

const { trial, seconds, megabytes }: WatchdogData = workerData;
const MILLISECONDS_BETWEEN_LOOKS = 50;
const MILLISECONDS_TO_PAUSE = 5000;
const FRAMES_SHOWN = 8;

function end(reason: string): void {
  const kill = (where: string): void => {
    writeSync(2, `${reason}${where}`);
    process.kill(process.pid, "SIGKILL");
  };
  clearInterval(watch);
  const session = new Session();
  session.connectToMainThread();
  session.on("Debugger.paused", ({ params }) => {
    const frames = params.callFrames.slice(0, FRAMES_SHOWN);
    kill(` in ${frames.map((frame) => `${frame.functionName}:${frame.location.lineNumber + 1}`).join(" < ")}`);
  });
  session.post("Debugger.enable");
  session.post("Debugger.pause");
  setTimeout(kill, MILLISECONDS_TO_PAUSE, "");
}

function measure(): { trial: number } & Caps {
  const { user, system } = process.cpuUsage();
  return {
    trial: Atomics.load(trial, 0),
    seconds: (user + system) / 1e6,
    megabytes: process.memoryUsage.rss() / 2 ** 20,
  };
}

let start = measure();
const watch = setInterval(() => {
  const now = measure();
  if (now.trial === 0 || now.trial !== start.trial) start = now;
  else if (now.seconds - start.seconds > seconds) end(`It took over ${seconds} s`);
  else if (now.megabytes - start.megabytes > megabytes) end(`It took over ${megabytes} MB`);
}, MILLISECONDS_BETWEEN_LOOKS);
