import type { Command } from "commander";
import type { Page } from "./terminal/page.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** One answer in both of its forms. */
export interface Report {
  readonly json: object;
  show(page: Page): void;
  readonly exitCode?: number | undefined;
}

export interface Verb<Options = never> {
  readonly name: string;
  readonly summary: string;
  readonly examples: readonly string[];
  /** Adds the arguments and options. */
  declare(command: Command): void;
  run(args: readonly string[], options: Options, terminal: Terminal): Promise<Report>;
}
