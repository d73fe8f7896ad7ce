import { readFileSync, writeFileSync } from "node:fs";

const RESET_PEAK = "5";

const statusBytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024;

function peakBytes() {
  // On Linux, maxRSS starts at the size of the parent process.
  return process.platform === "linux" ? statusBytes("self", "VmHWM") : process.resourceUsage().maxRSS * 1024;
}

/** On Linux, that of this process's children is counted too. */
export function residentBytes() {
  if (process.platform !== "linux") return process.memoryUsage.rss();
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").split(" ").filter(Boolean);
  return ["self", ...children].reduce((sum, pid) => sum + statusBytes(pid, "VmRSS"), 0);
}

/** Does the task that the parent process sends, and answers with its time and memory. `prepare` is not measured. */
export function report(work, prepare) {
  process.once("message", async (task) => {
    await prepare?.(task);
    // What `prepare` has already freed would otherwise hide as much of the task's memory.
    if (prepare !== undefined && process.platform === "linux") writeFileSync("/proc/self/clear_refs", RESET_PEAK);
    const peakBefore = peakBytes();
    const start = performance.now();
    const found = await work(task);
    process.send({
      milliseconds: performance.now() - start,
      peakBytes: peakBytes(),
      addedBytes: peakBytes() - peakBefore,
      found,
    });
  });
}
