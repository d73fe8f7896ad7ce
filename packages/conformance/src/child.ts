// The program of the processes that runIsolated starts: it says "ready", then answers each case with its result.
import { messageOf } from "@sardonyx/core/kit";
import { adopt, answer, checkTarget, type SentCase } from "./answer.ts";
import { type CaseSource, readCaseFiles } from "./cases.ts";
import type { ChildSetup } from "./isolate.ts";

const setup: ChildSetup = JSON.parse(process.argv[2]);
let answerCase = (sent: SentCase) => answer(sent, setup);

async function start(): Promise<string> {
  if (setup.inBrowser) {
    const page = await (await import("./browser.ts")).openPage(setup.imports ?? []);
    process.on("disconnect", () => page.close().finally(() => process.exit()));
    answerCase = (sent) => page.call("answer", sent, setup);
    await page.call("checkTarget", setup);
  } else {
    process.on("disconnect", () => process.exit());
    for (const url of setup.imports ?? []) adopt(await import(url));
    await checkTarget(setup);
  }
  return "ready";
}

function sendable(source: CaseSource): SentCase {
  if (!("folder" in source)) return source;
  // A Buffer may be a view of a pool, which would not reach a page intact.
  const files = Array.from(readCaseFiles(source.folder), ([path, bytes]) => [path, new Uint8Array(bytes)] as const);
  return { name: source.name, files };
}

process.on("message", async (source: CaseSource) => process.send?.(await answerCase(sendable(source))));
process.send?.(await start().catch(messageOf));
