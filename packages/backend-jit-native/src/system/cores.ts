import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { range } from "@sardonyx/core/kit";
import { once } from "./ffi.ts";
import { processor } from "./processor.ts";

type Read = (path: string) => string;

/** Reads a list such as `0-3,8`. */
function numbersIn(list: string): number[] {
  return list.split(",").flatMap((span) => {
    const [first, last = first] = span.split("-").map(Number);
    return range(last - first + 1, first);
  });
}

/** The cores behind the processors that this process may run on. */
export function coresOnLinux(read: Read): number {
  const [, allowed] = /^Cpus_allowed_list:\s*(\S+)/m.exec(read("/proc/self/status")) ?? [];
  const online = new Set(numbersIn(read("/sys/devices/system/cpu/online").trim()));
  const siblingsOf = (cpu: number): string => read(`/sys/devices/system/cpu/cpu${cpu}/topology/thread_siblings_list`);
  return new Set(
    numbersIn(allowed)
      .filter((cpu) => online.has(cpu))
      .map(siblingsOf),
  ).size;
}

/** Two threads on one core share its multipliers, so the second would gain nothing. */
export const physicalCores: () => number = once(() => {
  const threads = availableParallelism();
  try {
    return Math.min(
      coresOnLinux((path) => readFileSync(path, "utf8")),
      threads,
    );
  } catch {
    return Math.ceil(threads / processor().threadsOfACore);
  }
});
