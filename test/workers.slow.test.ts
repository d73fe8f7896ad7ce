import "@sardonyx/backend-cpu-native";
import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import "@sardonyx/backend-wasm";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import {
  loadModel,
  makeModelBuilder,
  makeModelDataFromONNX,
  makeVariableProfileTable,
  registerBackend,
  registerOperator,
} from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dataOf, expectError, f32 } from "../packages/core/test/support/models.ts";
import { fragileBackend } from "./workers/fragile-backend.ts";
import { count, counting, ENDLESS, noLimit } from "./workers/models.ts";

async function inWorker(data, options) {
  const model = await loadModel(data, { worker: true, ...options });
  onTestFinished(() => model.dispose());
  return model;
}

const lookUp = (length) =>
  dataOf({
    inputs: { i: ["int64", ["n"]] },
    weights: { table: { dtype: "float32", dims: [length], data: Float32Array.from({ length }, (_, i) => i) } },
    nodes: ["y = Gather(table, i)"],
  });

describe("behind the same Model", () => {
  test.each([true, "process"])("with worker: %s, state, attached views, forks and profiles", async (worker) => {
    const data = dataOf({ inputs: { x: ["float32", [2]], sum: ["float32", [2]] }, nodes: ["y = Add(x, sum)"] });
    const table = makeVariableProfileTable([{ name: "sum", feedback: "y" }], ["y"], data);
    const [x, y] = [f32(0, 0, 1, 2).subarray(2), new Float32Array(new SharedArrayBuffer(8))];
    const builder = makeModelBuilder(table).attachExternalBuffer("x", x).attachExternalBuffer("y", y);
    const model = await builder.build(data, "jit", { profile: true }, { worker });
    await model.run();
    await model.run();
    expect([...x, ...y]).toEqual([1, 2, 2, 4]);
    expect(model.profile().flatMap(({ nodes }) => nodes)).toEqual(["y_node"]);
    await expectError(() => model.runSync(), "BackendError", "in a worker");

    const fork = await model.fork();
    const calls = [model, fork, model, fork].map((each) => each.infer({ x: [10, 10] }));
    // Calls that were made before it still finish.
    const disposals = [model.dispose(), fork.dispose()];
    expect((await Promise.all(calls)).map((result) => result.y.data[0])).toEqual([12, 10, 22, 20]);
    await Promise.all(disposals);
  });

  test.each([true, "process"])("with worker: %s, a fed view is sent alone and stays the caller's", async (worker) => {
    const data = dataOf({ inputs: { x: ["float32", ["n"]] }, nodes: ["y = Neg(x)"] });
    const model = await inWorker(data, { backend: "jit", worker });
    const shared = new Float32Array(new SharedArrayBuffer(16));
    shared.set([1, 2, 3, 4]);
    for (const whole of [f32(1, 2, 3, 4), shared]) {
      expect([...(await model.infer({ x: whole.subarray(1, 3) })).y.data]).toEqual([-2, -3]);
      expect([...whole]).toEqual([1, 2, 3, 4]);
    }
  });

  test.each([true, "process"])("with worker: %s, every kind of value crosses both ways", async (worker) => {
    const float = { kind: "tensor", dtype: "float32", dims: null };
    const feeds = {
      half: tensorOf("float16", [2], [0.5, -2]),
      long: tensorOf("int64", [1], [2n ** 62n + 1n]),
      text: tensorOf("string", [2], ["__proto__", "é"]),
      empty: tensorOf("uint8", [0, 3], []),
      list: [tensorOf("float32", [1], [1]), tensorOf("float32", [], [Number.NaN])],
      scores: new Map([[7n, 0.25]]),
      absent: null,
    };
    const inputs = {
      half: ["float16", [2]],
      long: ["int64", [1]],
      text: ["string", ["n"]],
      empty: ["uint8", [0, 3]],
      list: { kind: "sequence", element: float },
      scores: { kind: "map", key: "int64", value: float },
      absent: { kind: "optional", element: float },
    };
    const weights = { words: tensorOf("string", [1], ["a"]), nibbles: tensorOf("int4", [3], [-8, 7, 1]) };
    const data = dataOf({ inputs, weights, outputs: [...Object.keys(inputs), ...Object.keys(weights)] });
    const model = await inWorker(data, { backend: "reference", worker });
    expect(await model.infer(feeds)).toEqual({ ...feeds, ...weights });
  });

  test("weights larger than a message arrive whole, an error keeps its code, and placement follows the runs", async () => {
    const model = await inWorker(lookUp(1_200_000), { config: { backends: ["jit"] } });
    const i = [0, 524_287, 524_288, 1_199_999];
    expect([...(await model.infer({ i })).y.data]).toEqual(i);
    await expectError(() => model.infer({ i: [1_200_000] }), "IndexOutOfRange", "y_node");
    expect((await model.infer({ i: [5] })).y.data[0]).toBe(5);
    expect([model.backend, model.placement[0].node]).toEqual(["jit", "y_node"]);
  });

  test("weights on disk are read by the worker alone", async () => {
    const folder = mkdtempSync(join(tmpdir(), "sardonyx-worker-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await lookUp(4096).save(join(folder, "model.onnx"), { externalData: true });
    const data = await makeModelDataFromONNX(join(folder, "model.onnx"));
    const read = vi.spyOn(data.graph.weights[0].constant.deferred, "read");
    const model = await inWorker(data, { backend: "cpu-native" });
    expect((await model.infer({ i: [4000] })).y.data[0]).toBe(4000);
    expect(read).not.toHaveBeenCalled();
  });
});

describe("refusals", () => {
  test("of what cannot reach a worker", async () => {
    registerBackend({ ...fragileBackend, name: "homebound", moduleUrl: undefined });
    const build = (options) => () => loadModel(counting(), { worker: true, ...options });
    await expectError(build({ worker: "thread" }), "StdError", '"process"');
    await expectError(build({ backend: "homebound" }), "BackendError", "moduleUrl");
    await expectError(build({ resources: { device: {} } }), "BackendError", '"device"');
    await expectError(build({ backend: "jit", config: { thread: 1 } }), "InvalidBackendConfig", '"threads"');
  });

  test("of an operator that only the calling thread has", async () => {
    registerOperator({ name: "Same", domain: "mine", infer: ({ inputs }) => inputs, kernel: ({ inputs }) => inputs });
    const data = dataOf({ inputs: { x: ["float32", [1]] }, nodes: ["y = mine.Same(x)"] });
    await expectError(() => inWorker(data, { backend: "reference" }), "UnsupportedOperator", "registerOperator");
  });
});

describe("signal", () => {
  test.each(["jit", "jit-native", "wasm", "cpu-native"])(
    "stops an endless run on %s, and the model goes on",
    async (backend) => {
      const model = await inWorker(counting(), { backend, limits: noLimit });
      const endless = count(model, ENDLESS, AbortSignal.timeout(50));
      const queued = count(model, 4);
      await expectError(() => endless, "Aborted");
      expect(await queued).toBe(5);
    },
  );

  test("stops an endless build", async () => {
    const options = { backend: "fragile", config: { whenBuilt: "hang" }, signal: AbortSignal.timeout(2000) };
    await expectError(() => inWorker(counting(), options), "Aborted", "build");
  });
});

describe("a native crash", () => {
  test("fails the run alone, and the next one gets a new process", async () => {
    const model = await inWorker(counting(), { backend: "fragile", worker: "process" });
    const first = await count(model, 0);
    const [crashed, queued] = [count(model, -1), count(model, 0)];
    await expectError(() => crashed, "BackendError", "SIGFPE");
    const second = await queued;
    expect(new Set([process.pid, first, second]).size).toBe(3);
    await model.dispose();
    expect(() => process.kill(second, 0)).toThrow("ESRCH");
  });

  test("fails a build", async () => {
    const options = { backend: "fragile", config: { whenBuilt: "crash" } };
    await expectError(() => inWorker(counting(), options), "BackendError", "SIGFPE");
  });
});

describe("the program's end", () => {
  /** Resolves only when every process that shares the program's output has ended. */
  async function ending(file, ...args) {
    const script = join(import.meta.dirname, "workers", file);
    const child = spawn(process.execPath, [...process.execArgv, "--expose-gc", script, ...args]);
    const [output, errors, [code, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status: signal ?? code, output: output.trim(), errors };
  }

  test.each([
    ["jit", "exit", 7],
    ["jit-native", "exit", 7],
    ["jit-native", "kill", "SIGKILL"],
    ["cpu-native", "exit", 7],
    ["cpu-native", "kill", "SIGKILL"],
  ])("during a run on %s, by %s, neither aborts nor leaves a process behind", async (backend, way, status) => {
    expect(await ending("leaver.ts", backend, way)).toMatchObject({ status });
  });

  test("is not needed to end the process of a model that was forgotten", async () => {
    expect(await ending("forgetter.ts")).toMatchObject({ status: 0, output: "ESRCH" });
  });
});
