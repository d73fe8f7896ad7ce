import { rmSync } from "node:fs";
import { join } from "node:path";
import { background } from "./background.ts";
import { run } from "./run.ts";

export const NEXT_PACKAGES = ["next@16.5.3", "react@19", "react-dom@19"];

/** Builds a Next.js app, serves it for the length of the test, and gives its address. */
export async function startNext(project: string) {
  const next = join(project, "node_modules/next/dist/bin/next");
  rmSync(join(project, ".next"), { recursive: true, force: true });
  await run(project, process.execPath, next, "build");
  const until = background(project, process.execPath, [next, "start", "--hostname", "127.0.0.1", "--port", "0"]);
  return `${await until((printed) => /(http:\/\/127\.0\.0\.1:\d+).*Ready/s.exec(printed)?.[1])}/`;
}
