import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Queue } from "../src/queue.ts";

test("tasks never overlap, keep their order and outlive a failure", async () => {
  const queue = new Queue();
  const events = [];
  const task = (name) => async () => {
    events.push(`start ${name}`);
    await setImmediate();
    events.push(`end ${name}`);
    if (name === "b") throw new Error(name);
  };
  const outcomes = await Promise.allSettled(["a", "b", "c"].map((name) => queue.add(task(name))));
  expect(events).toEqual(["start a", "end a", "start b", "end b", "start c", "end c"]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});
