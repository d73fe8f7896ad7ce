const peakBytes = () => process.resourceUsage().maxRSS * 1024;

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
