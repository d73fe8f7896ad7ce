import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { resolveImport, workspaceImports } from "./backends.ts";
import { findCases, onnxSuites, suiteCases } from "./cases.ts";
import { runIsolated } from "./isolate.ts";
import { statuses } from "./run-case.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    backend: { type: "string", short: "b", default: "reference" },
    filter: { type: "string", short: "f", default: "" },
    config: { type: "string" },
    import: { type: "string", multiple: true, default: [] },
    quiet: { type: "boolean", short: "q" },
  },
});
const filter = new RegExp(values.filter, "i");
const sources = (positionals.length > 0 ? positionals : onnxSuites)
  .flatMap((suite) => suiteCases(suite) ?? (existsSync(suite) ? findCases(suite) : []))
  .filter(({ name }) => filter.test(name));
const results = await runIsolated(sources, {
  backend: values.backend,
  config: values.config === undefined ? undefined : JSON.parse(values.config),
  imports: [...workspaceImports(values.backend), ...values.import.map(resolveImport)],
  onResult({ name, status, detail }) {
    if (status === "passed" || (values.quiet && status === "refused")) return;
    console.log(`${status} ${name}: ${detail}`);
  },
});
console.log(
  statuses.map((status) => `${results.filter((each) => each.status === status).length} ${status}`).join(", "),
);
