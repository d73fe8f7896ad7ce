import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, quote } from "@sardonyx/core/kit";
import { suggestNames } from "@sardonyx/core/tooling";
import { resolveImport, workspaceImports } from "./backends.ts";
import { allSuites, type CaseSource, dataFolder, findCases, onnxSuites, repository, suiteCases } from "./cases.ts";
import { changeFrom, expectedPath, readExpected, recordedBackends, withResults, writeExpected } from "./expected.ts";
import { runIsolated } from "./isolate.ts";
import { operatorTable } from "./operator-table.ts";
import { withoutOverruled } from "./overruled.ts";
import { type CaseResult, statuses } from "./run-case.ts";

const USAGE = `Usage: conformance [suite or folder]... [options]

The suites are ${allSuites.join(", ")}, "all", and "recorded" for those in the backend's list. The default is ONNX's five.
It fails when a case does worse than the backend's list of expected results, where a case that is not listed must pass.

  -b, --backend <name>   the backend to run (reference)
      --config <json>    its config
      --import <module>  a module that registers the backend, or exports it as its default
      --browser          run in a page of Chromium, against the list <backend>.browser.json
  -f, --filter <regex>   only the cases whose names match
      --seeds <count>    how many generated cases of each kind (10)
  -j, --jobs <count>     how many processes to run at once (1)
      --timeout <s>      how long a case may take (120)
  -q, --quiet            leave out refusals
      --changes          print only the results that are worse than expected
      --expected <file>  the list of expected results (packages/conformance/expected/<backend>.json)
      --update           record the results in that list
      --docs             write docs/operators.md from the lists, and run nothing`;

const OPTIONS = {
  backend: { type: "string", short: "b", default: "reference" },
  config: { type: "string" },
  import: { type: "string", multiple: true },
  browser: { type: "boolean" },
  filter: { type: "string", short: "f" },
  seeds: { type: "string" },
  jobs: { type: "string", short: "j" },
  timeout: { type: "string" },
  quiet: { type: "boolean", short: "q" },
  changes: { type: "boolean" },
  expected: { type: "string" },
  update: { type: "boolean" },
  docs: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

function count(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`--${option} is ${quote(text)}, expected a positive whole number.`);
}

/** The matching cases of each suite or folder. A suite whose data is absent is left out, with a notice. */
async function collect(names: readonly string[], filter = /(?:)/, seeds?: number): Promise<Map<string, CaseSource[]>> {
  const found = new Map<string, CaseSource[]>();
  for (const name of names.flatMap((each) => (each === "all" ? allSuites : each))) {
    if (!allSuites.includes(name) && !existsSync(name)) {
      throw new Error(`${quote(name)} is neither a suite nor a folder. ${suggestNames(name, allSuites)}`);
    }
    const cases = allSuites.includes(name) ? suiteCases(name, seeds) : findCases(name);
    const matching = cases?.filter((source) => filter.test(source.name));
    if (matching === undefined) console.log(`Skipped the suite ${name}, as its data is not in ${dataFolder}.`);
    else found.set(name, name === "node" ? await withoutOverruled(matching) : matching);
  }
  return found;
}

async function writeDocs(): Promise<void> {
  const suites = await collect(allSuites);
  if (suites.size < allSuites.length) throw new Error("The operator table needs the data of every suite.");
  const backends = new Map(recordedBackends().map((backend) => [backend, readExpected(expectedPath(backend))]));
  writeFileSync(join(repository, "docs/operators.md"), await operatorTable(suites, backends));
}

function tally(results: readonly CaseResult[]): string {
  return statuses.map((status) => `${results.filter((each) => each.status === status).length} ${status}`).join(", ");
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: OPTIONS });
  if (values.help) return console.log(USAGE);
  if (values.docs) return writeDocs();
  const filter = new RegExp(values.filter ?? "", "i");
  const path = values.expected ?? expectedPath(values.backend, values.browser);
  const expected = readExpected(path);
  const named = positionals.flatMap((name) => (name === "recorded" ? [...expected.suites] : name));
  const suites = await collect(positionals.length > 0 ? named : onnxSuites, filter, count("seeds", values.seeds));
  if (suites.size === 0) return;
  const sources = [...suites.values()].flat();
  if (sources.length === 0) throw new Error("No case matches.");
  const results = await runIsolated(sources, {
    backend: values.backend,
    config: values.config === undefined ? undefined : JSON.parse(values.config),
    imports: [...workspaceImports(values.backend, values.browser), ...(values.import ?? []).map(resolveImport)],
    inBrowser: values.browser,
    jobs: count("jobs", values.jobs),
    timeoutSeconds: count("timeout", values.timeout),
    onResult(result) {
      const { name, status, detail } = result;
      if (status === "passed" || (values.quiet && status === "refused")) return;
      if (!values.changes || changeFrom(expected, result) > 0) console.log(`${status} ${name}: ${detail}`);
    },
  });
  console.log(tally(results));
  if (values.update) {
    const whole = values.filter === undefined ? [...suites.keys()].filter((name) => allSuites.includes(name)) : [];
    return writeExpected(path, withResults(expected, results, whole));
  }
  const worse = results.filter((result) => changeFrom(expected, result) > 0).length;
  const better = results.filter((result) => changeFrom(expected, result) < 0).length;
  if (better > 0) console.log(`${better} did better than expected. Record them with --update.`);
  if (worse > 0) throw new Error(`${worse} did worse than expected.`);
}

await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
