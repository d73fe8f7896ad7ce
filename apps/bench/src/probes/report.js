import { readFileSync } from "node:fs";

function peakBytes() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS * 1024;
  // On Linux, maxRSS starts at the size of the parent process.
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) * 1024;
}

/** Does the task that the parent process sends, and answers with its time and memory. */
export function report(work) {
  process.once("message", async (task) => {
    const peakBefore = peakBytes();
    const start = performance.now();
    await work(task);
    process.send({
      milliseconds: performance.now() - start,
      peakBytes: peakBytes(),
      addedBytes: peakBytes() - peakBefore,
    });
  });
}
