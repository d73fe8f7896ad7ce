import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { paragraphs, type Report } from "../report.ts";
import { readBlock, replaceBlock } from "./blocks.ts";
import { captionOf } from "./caption.ts";
import { drawChart } from "./chart.ts";

const DOCS = fileURLToPath(new URL("../../../../docs", import.meta.url));
const PAGE = "benchmarks.md";
const CHART = "speed.svg";

function blockOf(command: Command): string {
  const { chromium, threads = 1 } = command.opts();
  return [command.name(), chromium && "chromium", threads > 1 && `${threads}-threads`].filter(Boolean).join("-");
}

/** Called before measuring, so that a long run is not lost at its end. */
export function checkRecordable(command: Command, docs: string = DOCS): void {
  const name = blockOf(command);
  if (readBlock(readFileSync(join(docs, PAGE), "utf8"), name) !== undefined) return;
  command.error(`There is no place for this table. Add <!-- ${name} --> and <!-- /${name} --> to docs/${PAGE}.`);
}

/** Replaces the benchmark's tables in the manual. */
export async function record({ text, brief = text }: Report, command: Command, docs: string = DOCS): Promise<void> {
  const block = paragraphs(brief, await captionOf(command));
  const page = replaceBlock(readFileSync(join(docs, PAGE), "utf8"), blockOf(command), block);
  writeFileSync(join(docs, PAGE), page);
  if (command.name() === "latency") writeFileSync(join(docs, CHART), drawChart(page));
}
