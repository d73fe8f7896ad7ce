import { version } from "@sardonyx/core";
import { Command, CommanderError } from "commander";
import { EXIT, type Failure, failureOf } from "./errors.ts";
import { toJson } from "./terminal/json.ts";
import { type Streams, Terminal } from "./terminal/terminal.ts";
import { inertLines } from "./terminal/text.ts";
import type { Verb } from "./verb.ts";
import { backends } from "./verbs/backends.ts";
import { bench } from "./verbs/bench.ts";
import { compare } from "./verbs/compare.ts";
import { compile } from "./verbs/compile.ts";
import { inspect } from "./verbs/inspect.ts";
import { optimize } from "./verbs/optimize.ts";
import { run } from "./verbs/run.ts";
import { types } from "./verbs/types.ts";

const VERBS: readonly Verb[] = [inspect, run, bench, compare, optimize, compile, types, backends];

function examplesHelp(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  sardonyx ${example}`).join("\n")}`;
}

function makeProgram(terminal: Terminal, finish: (exitCode: number) => void): Command {
  const program = new Command("sardonyx")
    .description("Run, inspect, time, compare, optimise and compile ONNX models.")
    .version(version)
    .addHelpText("after", examplesHelp(VERBS.map(({ examples }) => examples[0])))
    .configureOutput({
      writeOut: (text) => terminal.write("stdout", text),
      writeErr: (text) => terminal.write("stderr", inertLines(text)),
      outputError: () => {},
    })
    .exitOverride();
  for (const verb of VERBS) {
    const command = program.command(verb.name).description(verb.summary);
    command
      .option("--json", "print the answer, or the error, as JSON")
      .addHelpText("after", examplesHelp(verb.examples));
    verb.declare(command);
    command.action(async () => {
      const report = await verb.run(command.args, command.opts() as never, terminal);
      if (command.opts().json) terminal.write("stdout", toJson(report.json));
      else terminal.show("stdout", report.show);
      finish(report.exitCode ?? 0);
    });
  }
  return program;
}

function usageFailure({ message }: CommanderError, [first]: readonly string[]): Failure {
  const verb = VERBS.some(({ name }) => name === first) ? `${first} ` : "";
  return { code: "UsageError", message: message.replace(/^error: /, ""), hint: `See sardonyx ${verb}--help.` };
}

/** Runs the command with the arguments that follow its name, and gives its exit code. */
export async function main(argv: readonly string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams);
  let exitCode = 0;
  try {
    await makeProgram(terminal, (code) => {
      exitCode = code;
    }).parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    if (error instanceof CommanderError && error.code === "commander.help") return EXIT.usage;
    const failure = error instanceof CommanderError ? usageFailure(error, argv) : failureOf(error);
    if (argv.includes("--json")) terminal.write("stdout", toJson({ error: failure }));
    terminal.show("stderr", (page) => {
      const [first, ...rest] = failure.message.split("\n");
      page.line({ text: "error:", tone: "red" }, first);
      for (const line of rest) page.line(line);
      if (failure.hint !== undefined) page.line({ text: "hint:", tone: "yellow" }, failure.hint);
    });
    return failure.code === "UsageError" ? EXIT.usage : failure.code === "Aborted" ? EXIT.interrupted : EXIT.failure;
  }
}
