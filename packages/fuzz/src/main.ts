import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { findCases } from "@sardonyx/conformance/node";
import { messageOf, quote } from "@sardonyx/core/kit";
import { defaultSettings, mutantsOf, tryMutants } from "./campaign.ts";
import { makeMutant } from "./mutate/index.ts";
import { seedKinds } from "./seeds/index.ts";

const USAGE = `Usage: fuzz [folder]... [options]

Mutates the project's own models, or those in folders of ONNX's test layout, and tries each on reference and a compiled backend.
It fails on a hang, a crash, or any error that is not a deliberate refusal.

  -b, --backend <name>    jit or jit-native (${defaultSettings.backend})
  -n, --count <count>     how many mutants (100000)
      --first <number>    the number of the first. The same number always gives the same mutant (0)
  -f, --filter <regex>    only the kinds of model whose names match. This renumbers the mutants
      --seconds <s>       the processor time that one mutant may take (${defaultSettings.seconds})
      --megabytes <MB>    the memory that one mutant may take (${defaultSettings.megabytes})
      --compare           also report where its answer differs from reference's, or changes with open dims
      --save <file>       write the first mutant to a file, and run nothing`;

const OPTIONS = {
  backend: { type: "string", short: "b", default: defaultSettings.backend },
  count: { type: "string", short: "n", default: "100000" },
  first: { type: "string", default: "0" },
  filter: { type: "string", short: "f", default: "" },
  seconds: { type: "string", default: String(defaultSettings.seconds) },
  megabytes: { type: "string", default: String(defaultSettings.megabytes) },
  compare: { type: "boolean", default: false },
  save: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: OPTIONS });
  if (values.help) return console.log(USAGE);
  const [count, first, seconds, megabytes] = (["count", "first", "seconds", "megabytes"] as const).map((option) => {
    if (/^\d+$/.test(values[option])) return Number(values[option]);
    throw new Error(`--${option} is ${quote(values[option])}, expected a whole number.`);
  });
  const offered = positionals.length > 0 ? positionals.flatMap(findCases).map(({ folder }) => folder) : seedKinds;
  const kinds = offered.filter((kind) => new RegExp(values.filter, "i").test(kind));
  if (kinds.length === 0) throw new Error("No model matches.");
  if (values.save !== undefined) {
    const [{ kind, seed }] = mutantsOf(kinds, first, 1);
    return writeFileSync(values.save, (await makeMutant(kind, seed)).bytes);
  }
  const tally = new Map<string | undefined, number>();
  await tryMutants(
    mutantsOf(kinds, first, count),
    { backend: values.backend, seconds, megabytes, compare: values.compare },
    (result) => {
      const outcome = result.status === "crashed" ? "faults" : result.detail;
      tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
      if (outcome === "faults") console.log(`Mutant ${result.name}: ${result.detail}`);
    },
  );
  for (const [outcome, times] of [...tally].sort((a, b) => b[1] - a[1])) console.log(`${times} ${outcome}`);
  if (tally.has("faults")) process.exitCode = 1;
}

await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
