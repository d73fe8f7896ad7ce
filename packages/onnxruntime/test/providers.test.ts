import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { availableParallelism } from "node:os";
import { digitsModel } from "@sardonyx/digits";
import { afterEach, expect, test, vi } from "vitest";
import { findBackend, registerBackend } from "../../core/src/backends/registry.ts";
import { env, InferenceSession } from "../src/node.ts";

afterEach(() => {
  vi.restoreAllMocks();
  env.wasm.numThreads = undefined;
});

/** The backend that compiles a session, and the threads that its config allows. */
async function choiceFor(options) {
  const names = ["jit", "jit-native"];
  const compiles = await Promise.all(names.map(async (name) => vi.spyOn(await findBackend(name), "compile")));
  await (await InferenceSession.create(digitsModel, { ...options, freeDimensionOverrides: { batch: 1 } })).release();
  return names.flatMap((name, i) => compiles[i].mock.calls.map(([, { threads }]) => [name, threads]));
}

const forJit = Math.min(availableParallelism(), 8);

test.each([
  [{}, "jit-native", undefined],
  [{ executionProviders: ["cpu"], intraOpNumThreads: 0 }, "jit-native", undefined],
  [{ executionProviders: ["wasm"], intraOpNumThreads: 3 }, "jit-native", 3],
  [{ executionProviders: ["jit-native"] }, "jit-native", undefined],
  [{ executionProviders: ["jit"] }, "jit", forJit],
  [{ executionProviders: [{ name: "jit", threads: 5 }], intraOpNumThreads: 3 }, "jit", 5],
])("%j is on %s, with the threads %s", async (options, ...expected) => {
  expect(await choiceFor(options)).toEqual([expected]);
});

test.each([
  [{}, 5],
  [{ intraOpNumThreads: 3 }, 3],
])("env.wasm.numThreads gives way to the session's count: %j", async (options, threads) => {
  env.wasm.numThreads = 5;
  expect(await choiceFor(options)).toEqual([["jit-native", threads]]);
});

test("without machine code, a session is on jit and has threads", async () => {
  vi.spyOn(await findBackend("jit-native"), "availability").mockResolvedValue({ ok: false, reason: "no koffi" });
  expect(await choiceFor({})).toEqual([["jit", forJit]]);
});

test("a provider for the CPU looks for no GPU, even where that would be quicker", async () => {
  const availability = vi.fn(async () => ({ ok: false, reason: "it is a stand-in" }));
  const cost = () => ({ microsecondsPerCall: 0, microsecondsPerNode: 0, workPerMicrosecond: Infinity });
  registerBackend({ ...(await findBackend("jit")), name: "webgpu", availability, cost });
  await choiceFor({ executionProviders: ["cpu"] });
  expect(availability).not.toHaveBeenCalled();
  await choiceFor({ executionProviders: ["auto"] });
  expect(availability).toHaveBeenCalled();
});
