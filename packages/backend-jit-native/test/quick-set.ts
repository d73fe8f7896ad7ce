// Checks jit-native on the generated kinds that match the first argument, in this one process, so that the whole of it
// can run under an emulator or on another runtime. It prints the instruction sets that it found.
import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { isKnownRefusal } from "../../compiler/test/known-refusals.ts";
import { processor } from "../src/system/processor.ts";
import { FINE_NATIVE } from "./support.ts";

const [pattern, seeds] = process.argv.slice(2);
const kinds = generatedKinds.filter((kind) => new RegExp(pattern).test(kind));
if (kinds.length === 0) throw new Error(`No kind matches ${pattern}.`);
console.log(processor().sets.join(" "));
const onThreads = [kinds[0], { backend: FINE_NATIVE, config: { threads: 2 } }, 3];
for (const check of [...kinds.map((kind) => [kind, { backend: "jit-native" }, Number(seeds)]), onThreads]) {
  for (const { name, status, detail } of (await checkGenerated(...check)).filter((result) => !isKnownRefusal(result))) {
    console.error(`${status} ${name}: ${detail}`);
    process.exitCode = 1;
  }
}
