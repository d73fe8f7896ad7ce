#!/usr/bin/env node
// The `sardonyx` command, with every built-in backend loaded when it is first asked for.
import "./node.ts";
import { main } from "../packages/cli/src/index.ts";

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await main(process.argv.slice(2), process);
