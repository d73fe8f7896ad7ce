import { repertoireOf } from "@sardonyx/compiler";
import { checkGenerated, generatedKinds } from "@sardonyx/conformance";
import { registerBackend } from "@sardonyx/core";
import { verdictOn } from "@sardonyx/core/kit";
import { buildExecutable } from "@sardonyx/host";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { agreementChecks } from "../../compiler/test/interpreter/agreement.ts";
import { isKnownRefusal } from "../../compiler/test/known-refusals.ts";
import { nativeBackend } from "../src/backend.ts";
import { targetFor } from "../src/targets.ts";
import { bochs, Emulator, qemu } from "./emulator/emulator.ts";

const SEEDS = Number(process.env.SARDONYX_NATIVE_SEEDS ?? 1);
const EVERYTHING = [/./, /./];
const PRODUCTS_OF_INTEGERS = [/dot/i, /Integer|^Q|NBits/];

describe.each([
  ["avx512-vnni", bochs, ...EVERYTHING],
  ["avx512", bochs, ...PRODUCTS_OF_INTEGERS],
  ["neon-dot", qemu("neoverse-n1"), ...EVERYTHING],
  ["neon", qemu("cortex-a53"), ...PRODUCTS_OF_INTEGERS],
])("on an emulated processor, %s", (set, machine, checks, kinds) => {
  const target = targetFor(set, 2 ** 20, "linux");
  let emulator: Emulator;
  let loader: ReturnType<Emulator["loaderFor"]>;
  beforeAll(() => {
    emulator = new Emulator(machine);
    loader = emulator.loaderFor(target);
  });
  afterAll(() => emulator.stop());
  const execute = async (routine, memory) => (await loader.load(routine, { of: () => 0 }, { memory }, {})).run(0);
  registerBackend({
    ...nativeBackend,
    name: set,
    availability: async () => ({ ok: true }),
    supports: (node) => verdictOn(repertoireOf("jit-native"), node),
    compile: (graph, config, context) =>
      buildExecutable(graph, context, { ...config, backend: set, threads: 1, target, loader }),
  });

  test.each(agreementChecks(target, execute).filter(([name]) => checks.test(name)))(
    "agrees with the interpreter: %s",
    (_, check) => check(),
  );

  test.each(generatedKinds.filter((kind) => kinds.test(kind)))("agrees with reference on %s", async (kind) => {
    const results = await checkGenerated(kind, { backend: set }, SEEDS);
    expect(results.filter((result) => !isKnownRefusal(result))).toEqual([]);
  });
});
