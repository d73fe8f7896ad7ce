import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { processor } from "../src/system/processor.ts";

const PROCESSOR = "../src/system/processor.ts";
const isX86 = process.arch === "x64";

/** The module once more, on a processor that claims these sets. */
function availableWith(sets) {
  vi.resetModules();
  vi.doMock(PROCESSOR, async (original) => ({ ...(await original()), processor: () => ({ ...processor(), sets }) }));
  return import("../src/available.ts");
}

afterEach(() => vi.unstubAllEnvs().unstubAllGlobals());

describe.runIf(process.platform === "linux")("the cap on the instruction set", () => {
  const X86 = ["avx2", "avx512", "avx512-vnni"];

  test.each([
    [undefined, X86, "avx512-vnni"],
    [undefined, [...X86, "avx512-amx"], "avx512-amx"],
    ["avx512-vnni", [...X86, "avx512-amx"], "avx512-vnni"],
    ["avx512", X86, "avx512"],
    ["avx2-vnni", X86, "avx2"],
    ["avx2", X86, "avx2"],
    ["avx512-vnni", ["avx2"], "avx2"],
    ["avx512", ["avx2", "avx2-vnni"], "avx2"],
    [undefined, ["neon", "neon-dot"], "neon-dot"],
    ["neon", ["neon", "neon-dot"], "neon"],
  ])("%s, among %j, gives %s", async (cap, sets, set) => {
    expect((await (await availableWith(sets)).bestTarget(cap)).set).toBe(set);
  });

  test.each([
    ["neon", X86, 'nothing of "neon"'],
    [undefined, [], "lacks AVX2"],
  ])("%s, among %j, is refused", async (cap, sets, reason) => {
    await expect((await availableWith(sets)).bestTarget(cap)).rejects.toThrow(reason);
  });
});

describe("the check in a child process", () => {
  beforeEach(() => {
    const loader = new URL("../../../scripts/run-from-source.js", import.meta.url);
    vi.stubEnv("NODE_OPTIONS", `--conditions=sardonyx-source --import=${loader}`);
  });

  test.each(processor().sets)("passes for %s", async (set) => {
    await expect((await availableWith([set])).checkInChild(set)).resolves.toBeUndefined();
  });

  test("fails for another processor's code, which kills only the child", async () => {
    const foreign = isX86 ? "neon" : "avx2";
    const { checkInChild } = await availableWith([foreign]);
    await expect(checkInChild(foreign)).rejects.toThrow(`code for ${foreign} failed its check: it was killed by SIG`);
  });

  test("decides on another system whether a set is used, or the next best", async () => {
    const [own] = processor().sets;
    const { bestTarget } = await availableWith([own, isX86 ? "neon" : "avx2"]);
    vi.stubGlobal("process", Object.create(process, { platform: { value: "darwin" } }));
    expect((await bestTarget()).set).toBe(own);
  });
});
