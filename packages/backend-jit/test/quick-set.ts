// Checks jit on the generated kinds that match the first argument, in this one process, so that it can run under an
// emulator or with flags for V8. It prints the target that jit found, and fails on any result that is not a pass.
import "../src/node.ts";
import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { isKnownRefusal } from "../../compiler/test/known-refusals.ts";
import { probeTarget } from "../src/probe.ts";

const [pattern, seeds] = process.argv.slice(2);
const kinds = generatedKinds.filter((kind) => new RegExp(pattern).test(kind));
if (kinds.length === 0) throw new Error(`No kind matches ${pattern}.`);
console.log(JSON.stringify(await probeTarget()));
for (const kind of kinds) {
  const results = await checkGenerated(kind, { backend: "jit" }, Number(seeds));
  for (const { name, status, detail } of results.filter((result) => !isKnownRefusal(result))) {
    console.error(`${status} ${name}: ${detail}`);
    process.exitCode = 1;
  }
}
