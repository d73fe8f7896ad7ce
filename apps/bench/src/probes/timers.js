// Shared by Node and the page. It imports nothing, so that it can stand for a bare process.

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The longest that a timer of 1 ms had to wait while `work` went on. */
export async function longestStall(work) {
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 1);
  await work();
  const tail = performance.now() - last;
  clearInterval(timer);
  return Math.max(longest, tail);
}

/** Does nothing for as long as a model loaded, and then for as long as it ran. Gives the second part's longest stall. */
export async function measureIdling({ loadingMs, runningMs }) {
  await longestStall(() => sleep(loadingMs));
  return longestStall(() => sleep(runningMs));
}
