import { describe, expect, test } from "vitest";
import { coresOnLinux } from "../src/system/cores.ts";
import { x86Processor } from "../src/system/processor.ts";

/** The words of an Ice Lake server, by instruction, leaf and part. */
const ICE_LAKE = {
  "cpuid 0 0": [27],
  "cpuid 1 0": [0, 0, 0x7ffefbff],
  "cpuid 7 0": [0, 0xf3bfa7eb, 0x40405f5e],
  "cpuid b 0": [1, 2],
  "cpuid 80000006 0": [0, 0, 0x05006040],
  "xgetbv 0 0": [0x2e7],
};

function processorWith(changes) {
  const words = { ...ICE_LAKE, ...changes };
  return x86Processor((name, leaf, part = 0) => {
    const key = `${name} ${leaf.toString(16)} ${part}`;
    if (words[key] === undefined) throw new Error(`${key} must not be asked.`);
    return Uint32Array.from({ length: 4 }, (_, i) => words[key][i] ?? 0);
  });
}

const without = (key, word, bit) => ({ [key]: ICE_LAKE[key].with(word, ICE_LAKE[key][word] & ~(1 << bit)) });

describe("an x86 processor", () => {
  test("tells its instruction sets, its cache and its threads", () => {
    const sets = ["avx2", "avx512", "avx512-vnni"];
    expect(processorWith({})).toEqual({ sets, cacheBytes: 1280 * 1024, threadsOfACore: 2 });
  });

  const AMX = { "cpuid 7 0": [0, 0xf3bfa7eb, 0x40405f5e, 0x03c00000] };

  test.each([
    ["with AMX", { ...AMX, "xgetbv 0 0": [0x602e7] }, ["avx2", "avx512", "avx512-vnni", "avx512-amx"]],
    ["whose system does not keep AMX's tiles", AMX, ["avx2", "avx512", "avx512-vnni"]],
    ["without VNNI", without("cpuid 7 0", 2, 11), ["avx2", "avx512"]],
    ["without AVX-512 for bytes", without("cpuid 7 0", 1, 30), ["avx2"]],
    ["whose system does not keep AVX-512's registers", { "xgetbv 0 0": [7] }, ["avx2"]],
    ["with VNNI but no AVX-512", { "cpuid 7 0": [1, 0x239ca7eb], "cpuid 7 1": [0x10] }, ["avx2", "avx2-vnni"]],
    ["without FMA", without("cpuid 1 0", 2, 12), []],
    ["without BMI2", without("cpuid 7 0", 1, 8), []],
    ["whose system does not keep AVX's registers", { "xgetbv 0 0": [3] }, []],
    ["on which xgetbv would fault", { ...without("cpuid 1 0", 2, 27), "xgetbv 0 0": undefined }, []],
    ["too old for the later leaves", { "cpuid 0 0": [5], "cpuid 7 0": undefined, "cpuid b 0": undefined }, []],
  ])("%s", (_, changes, sets) => {
    expect(processorWith(changes).sets).toEqual(sets);
  });

  test("that hides its cache and its threads gets usual ones", () => {
    const hidden = processorWith({ "cpuid 80000006 0": [], "cpuid b 0": [] });
    expect(hidden).toMatchObject({ cacheBytes: 512 * 1024, threadsOfACore: 1 });
  });
});

test.each([
  ["0-7", "0-7", 4],
  ["0,4", "0-7", 1],
  ["0-1,5,7", "0-7", 3],
  ["3", "0-7", 1],
  ["0-255", "0-1,4-5", 2],
])("of four cores with two threads each, a process allowed on %s with %s online has %i", (allowed, online, cores) => {
  function read(path) {
    if (path.endsWith("status")) return `Name:\tnode\nCpus_allowed:\tff\nCpus_allowed_list:\t${allowed}\n`;
    if (path.endsWith("online")) return `${online}\n`;
    const core = /cpu(\d+)\/topology/.exec(path)[1] % 4;
    return `${core},${core + 4}\n`;
  }
  expect(coresOnLinux(read)).toBe(cores);
});
