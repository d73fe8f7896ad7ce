import { readFileSync } from "node:fs";
import { loadModel } from "@sardonyx/core";
import { digitsModel, sampleDigit } from "@sardonyx/digits";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { FINE_NATIVE } from "./support.ts";

/** The permissions of the page at an address, such as `r-x`, unless there is none. */
function permissionsAt(address) {
  for (const [, from, to, permissions] of readFileSync("/proc/self/maps", "utf8").matchAll(/^(\w+)-(\w+) (...)/gm))
    if (Number(`0x${from}`) <= address && address < Number(`0x${to}`)) return permissions;
}

/** Each mapping for code, with its permissions after each call to the system that concerns it. */
const mappings = vi.hoisted(() => []);

vi.mock("../src/system/ffi.ts", async (original) => {
  const actual = await original();
  const watched = (name, call) => {
    if (!/^(mmap|mprotect|munmap)$/.test(name)) return call;
    return (...operands) => {
      const result = call(...operands);
      if (name === "mmap") mappings.push({ address: Number(result), history: [] });
      const { address, history } = mappings.findLast((each) => name === "mmap" || each.address === operands[0]);
      history.push(permissionsAt(address) ?? "freed");
      return result;
    };
  };
  const load = (path) => {
    const library = actual.ffi().load(path);
    const func = (prototype) => watched(/(\w+)\(/.exec(prototype)[1], library.func(prototype));
    return { func, symbol: (name) => library.symbol(name) };
  };
  return { ...actual, ffi: () => ({ ...actual.ffi(), load }) };
});

const histories = () => new Set(mappings.map(({ history }) => history.join(" ")));
const [IN_USE, FREED] = ["rw- r-x", "rw- r-x freed"];

describe.runIf(process.platform === "linux")("pages of code", () => {
  beforeEach(() => void mappings.splice(0));

  test.each([
    ["fixed sizes", { backend: "jit-native", dims: { batch: 1 } }],
    ["open sizes", { backend: "jit-native" }],
    ["a program for each shape", { backend: "jit-native", config: { padding: false } }],
    ["threads, and kernels that pack weights", { backend: FINE_NATIVE, config: { threads: 2 } }],
  ])("are writable, then executable, and freed with the last fork, with %s", async (_, options) => {
    const model = await loadModel(digitsModel, options);
    await model.infer({ image: sampleDigit });
    const fork = await model.fork();
    await model.dispose();
    expect((await fork.infer({ image: sampleDigit })).probabilities.data[3]).toBeGreaterThan(0.9);
    expect(histories()).toContain(IN_USE);
    await fork.dispose();
    expect(histories()).toEqual(new Set([FREED]));
  });
});
