import { readFileSync } from "node:fs";
import { loadModel, makeModel, makeModelBuilder, makeVariableProfileTable, version } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { dataOf, expectError, f32, makeGate, testBackend, tick } from "../support/models.ts";

const negation = (dims = [2]) => dataOf({ inputs: { x: ["float32", dims] }, nodes: ["y = Neg(x)"] });
const builderOf = (data) => makeModelBuilder(makeVariableProfileTable([], ["y"], data));

async function gatedModel() {
  const { gate, open } = makeGate();
  const log = testBackend("gated", { gate });
  return { model: await loadModel(negation(), { backend: "gated" }), open, log };
}

test("the version is the package's", () => {
  expect(version).toBe(JSON.parse(readFileSync(new URL("../../../../package.json", import.meta.url), "utf8")).version);
});

describe("buffers", () => {
  test("with fixed dims are live and last for the model's life, and reads are copies", async () => {
    const model = await loadModel(negation(), { backend: "reference" });
    const [x, y] = [model.getBuffer("x"), model.getBuffer("y")];
    x.set([1, 2]);
    await model.run();
    const copy = model.readBuffer("y");
    model.writeBuffer("x", f32(3, 4));
    model.runSync();
    expect([copy, x, y]).toEqual([f32(-1, -2), f32(3, 4), f32(-3, -4)]);
    expect(model.getBuffer("y")).toBe(y);
    expect(model.placement).toEqual([{ node: "y_node", backend: "reference" }]);
  });

  test("with open dims take their dims at each write", async () => {
    const model = await loadModel(negation(["n", "m"]), { backend: "reference" });
    expect(model.getDims("y")).toEqual(["n", "m"]);
    await expectError(() => model.run(), "DimensionMismatch", 'input "x"', "until it is written");
    await expectError(() => model.readBuffer("y"), "DimensionMismatch", "until a run ends");
    for (const dims of [
      [1, 2],
      [2, 1],
    ]) {
      model.writeBuffer("x", f32(1, 2), dims);
      await model.run();
      expect([model.getDims("x"), model.getDims("y")]).toEqual([dims, dims]);
    }
  });

  test("attached to two models chain them", async () => {
    const data = negation();
    const [first, middle, last] = [f32(1, 2), f32(0, 0), f32(0, 0)];
    const build = (x, y) =>
      builderOf(data).attachExternalBuffer("x", x).attachExternalBuffer("y", y).build(data, "reference");
    const [a, b] = [await build(first, middle), await build(middle, last)];
    await a.run();
    await b.run();
    expect([middle, last]).toEqual([f32(-1, -2), f32(1, 2)]);
    expect(a.getBuffer("y")).toBe(middle);
    expect((await a.fork()).getBuffer("y")).not.toBe(middle);
  });

  test("may be Node's Buffer, and reads are still copies", async () => {
    const data = dataOf({ inputs: { x: ["uint8", [1]] }, nodes: ["y = Identity(x)"] });
    const attached = Buffer.alloc(1);
    const model = await builderOf(data).attachExternalBuffer("y", attached).build(data, "reference");
    const first = await model.infer({ x: 1 });
    await model.infer({ x: 2 });
    expect([first.y.data, attached[0]]).toEqual([Uint8Array.of(1), 2]);
    expect(model.getBuffer("y")).toBe(attached);
  });

  test("are checked as they are attached", async () => {
    const builder = builderOf(negation()).attachExternalBuffer("y", f32(0, 0));
    await expectError(() => builder.attachExternalBuffer("y", f32(0, 0)), "SameNamedVariableAlreadyExist", '"y"');
    await expectError(() => builder.attachExternalBuffer("z", f32(0, 0)), "VariableNotFound", '"z"');
    await expectError(() => builder.attachExternalBuffer("x", f32(0)), "DimensionMismatch", "2 elements, but has 1");
    await expectError(() => builder.attachExternalBuffer("x", [0, 0]), "InvalidDType", "Float32Array");
    await expectError(
      () => builderOf(negation(["n"])).attachExternalBuffer("x", f32(0)),
      "DimensionMismatch",
      "fixed dims",
    );
  });

  test("are the backend's own where it offers them", async () => {
    const storages = [];
    testBackend("owning", {
      extend(_, __, ___, fork) {
        const own = { x: f32(0, 0), y: f32(0, 0) };
        storages.push(own);
        const runSync = ([input]) => {
          expect(input.data).toBe(own.x);
          own.y.set(own.x.map((value) => -value));
          return [{ ...input, data: own.y }];
        };
        return { runSync, fork, buffer: (name) => own[name] };
      },
    });
    const model = await loadModel(negation(), { backend: "owning" });
    const fork = await model.fork();
    expect(model.getBuffer("x")).toBe(storages[0].x);
    expect(fork.getBuffer("y")).toBe(storages[1].y);
    expect((await fork.infer({ x: [1, 2] })).y.data).toEqual(f32(-1, -2));
    expect(model.readBuffer("y")).toEqual(f32(0, 0));
  });

  test("on a device are the backend's to read and write", async () => {
    testBackend("device", {
      extend: ({ runSync }, _, { deviceBuffers }) => ({
        runSync(inputs) {
          expect(inputs).toEqual([null]);
          [deviceBuffers.get("y").held] = runSync([deviceBuffers.get("x").held]);
          return [null];
        },
        download: async (name) => deviceBuffers.get(name).held,
      }),
    });
    const data = negation();
    const builder = builderOf(data)
      .attachDeviceBuffer("x", { held: [1, 2] })
      .attachDeviceBuffer("y", {});
    const model = await builder.build(data, "device");
    expect(await model.infer()).toEqual({});
    expect([(await model.download("y")).data, model.getDims("y")]).toEqual([f32(-1, -2), [2]]);
    await expectError(() => model.readBuffer("y"), "BackendError", "download");
    await expectError(() => model.fork(), "BackendError", "cannot be forked");
    await expectError(() => builder.build(data, "reference"), "BackendError", "takes no device buffers");
  });

  test("are refused past the limits before they are made", async () => {
    await expectError(
      () => loadModel(negation([2 ** 20, 2 ** 20]), { backend: "reference" }),
      "LimitExceeded",
      "tensorBytes",
    );
    const model = await loadModel(negation(["n"]), { backend: "reference", limits: { tensorBytes: 4 } });
    await expectError(() => model.writeBuffer("x", [1, 2]), "LimitExceeded", 'input "x"');
  });
});

describe("infer", () => {
  test("checks its feeds and gives the outputs asked for", async () => {
    const data = dataOf({
      inputs: { a: ["float32", [1]], b: ["float32", [1]] },
      nodes: ["s = Add(a, b)", "d = Sub(a, b)"],
      outputs: ["s", "d"],
    });
    const model = await loadModel(data, { backend: "reference" });
    expect(
      Object.keys(
        await model.infer(
          new Map([
            ["a", 1],
            ["b", 2],
          ]),
          { outputs: ["d"] },
        ),
      ),
    ).toEqual(["d"]);
    await expectError(() => model.infer({ a: 1 }), "VariableNotFound", 'lack the input "b"');
    await expectError(() => model.infer({ a: 1, b: 2, c: 3 }), "VariableNotFound", 'no input "c"');
    await expectError(() => model.infer({ a: 1, b: 2 }, { outputs: ["a"] }), "VariableNotFound", 'no output "a"');
    await expectError(() => model.infer(f32(1)), "StdError", "a key for each input");
    await expectError(() => model.getBuffer("nothing"), "VariableNotFound", '"nothing"');
  });

  test("treats names as text", async () => {
    const data = dataOf({ inputs: { constructor: ["float32", [1]] }, nodes: ["__proto__ = Neg(constructor)"] });
    const model = await loadModel(data, { backend: "reference" });
    await expectError(() => model.infer({}), "VariableNotFound", '"constructor"');
    const results = await model.infer({ constructor: [1] });
    expect(Object.entries(results).map(([name, { data }]) => [name, data])).toEqual([["__proto__", f32(-1)]]);
  });

  test.each(["reference", "slow"])(
    "on %s captures its feeds, and overlapping calls get their own answers",
    async (backend) => {
      const log = testBackend("slow", { gate: async () => {} });
      const model = await loadModel(negation(), { backend });
      const models = [model, await model.fork()];
      const x = f32(0, 0);
      const calls = Array.from({ length: 2000 }, (_, i) => models[i % 2].infer({ x: x.fill(i + 1) }));
      expect((await Promise.all(calls)).map(({ y }) => y.data[1])).toEqual(calls.map((_, i) => -i - 1));
      expect(log.overlaps).toBe(0);
    },
  );

  test.each(["reference", "slow"])("on %s a run or write during a run is refused", async (backend) => {
    testBackend("slow", { gate: tick });
    const model = await loadModel(negation(), { backend });
    const running = model.run();
    const uses = [() => model.run(), () => model.runSync(), () => model.writeBuffer("x", [1, 2]), () => model.reset()];
    const refusals = uses.map((use) => expectError(use, "ModelBusy", "during a run"));
    const queued = model.infer({ x: [1, 2] });
    await Promise.all([running, queued, ...refusals]);
    await model.run();
  });
});

describe("a signal", () => {
  test("aborts a queued call, and the others go on", async () => {
    const { model, open, log } = await gatedModel();
    const controller = new AbortController();
    const [first, second, third] = [undefined, controller.signal, undefined].map((signal, i) =>
      model.infer({ x: [i, 1] }, { signal }),
    );
    controller.abort("bored");
    expect((await expectError(() => second, "Aborted")).cause).toBe("bored");
    open();
    await first;
    expect([(await third).y.data, log.runs]).toEqual([f32(-2, -1), 2]);
  });

  test("aborts a run at once, whose result is dropped, and the next run waits for the backend", async () => {
    const { model, open, log } = await gatedModel();
    const controller = new AbortController();
    const aborted = model.infer({ x: [1, 1] }, { signal: controller.signal });
    controller.abort();
    await expectError(() => aborted, "Aborted");
    const next = model.infer({ x: [2, 2] });
    open();
    expect([(await next).y.data, log.overlaps]).toEqual([f32(-2, -2), 0]);
    await expectError(() => model.run({ signal: controller.signal }), "Aborted");
  });

  test("is checked, and may be null", async () => {
    const model = await loadModel(negation(), { backend: "reference", signal: null });
    await expectError(() => model.run({ signal: new AbortController() }), "StdError", "an AbortController");
    await model.run({ signal: null });
  });

  test("aborts a build, and what it made is freed", async () => {
    const { gate, open } = makeGate();
    const log = testBackend("late", { check: gate });
    const controller = new AbortController();
    const building = loadModel(negation(), { backend: "late", signal: controller.signal });
    await tick();
    controller.abort();
    await expectError(() => building, "Aborted", "build");
    open();
    await expect.poll(() => log.disposed).toBe(1);
  });
});

describe("dispose", () => {
  test("lets earlier calls finish, and refuses later ones", async () => {
    const { model, open, log } = await gatedModel();
    const calls = [model.infer({ x: [1, 2] }), model.infer({ x: [3, 4] })];
    const disposal = model.dispose();
    for (const use of [
      "run",
      "runSync",
      "infer",
      "fork",
      "reset",
      "profile",
      "getBuffer",
      "readBuffer",
      "getDims",
      "download",
    ]) {
      await expectError(() => model[use](use === "infer" ? {} : "x"), "ModelDisposed");
    }
    expect(log.disposed).toBe(0);
    open();
    expect((await Promise.all(calls))[1].y.data).toEqual(f32(-3, -4));
    await Promise.all([disposal, model.dispose()]);
    expect(log.disposed).toBe(1);
  });

  test("waits for withBuffer, and for forks that share the executable", async () => {
    const log = testBackend("plain");
    const model = await loadModel(negation(), { backend: "plain" });
    const fork = await model.fork();
    model[Symbol.dispose]();
    expect((await fork.infer({ x: [1, 2] })).y.data).toEqual(f32(-1, -2));
    const held = await fork.withBuffer("y", async (buffer) => {
      fork.dispose();
      await tick();
      return [buffer[0], log.disposed];
    });
    await fork.dispose();
    expect([held, log.disposed]).toEqual([[-1, 0], 1]);
  });
});

describe("a backend", () => {
  test("is named rightly, configured rightly and present", async () => {
    const data = negation();
    const build = (backend, config) => makeModel(makeVariableProfileTable([], ["y"], data), data, backend, config);
    await expectError(() => build("refrence"), "InvalidBackendName", '"reference"');
    await expectError(() => build("tfjs"), "InvalidBackendName", 'import "sardonyx/tfjs"');
    await expectError(() => build("reference", "{"), "JSONParseError");
    await expectError(() => build("auto", '{"mesure":true}'), "InvalidBackendConfig", '"mesure"', '"measure"');
    testBackend("absent", { availability: async () => ({ ok: false, reason: "install it" }) });
    await expectError(() => build("absent"), "BackendError", "install it");
  });

  test("lists all that it refuses at once", async () => {
    testBackend("picky", { needsFixedShapes: true, refuses: ({ op }) => op !== "Neg" });
    const data = dataOf({
      inputs: { x: ["float32", ["n"]] },
      nodes: ["a = Sin(x)", "b = Neg(a)", "c = Sin(b)", "y = Cos(c)"],
    });
    await expectError(
      () => loadModel(data, { backend: "picky" }),
      "UnsupportedOperator",
      "3 of",
      'no Sin (at "a_node", "c_node")',
      "no Cos",
    );
  });

  test("that throws or answers amiss is reported, and the model goes on", async () => {
    const faults = [
      () => {
        throw 1234;
      },
      () => [],
      ([y]) => [{ ...y, data: f32(1) }],
    ];
    testBackend("flaky", { tamper: (results) => faults.shift()?.(results) });
    const model = await loadModel(negation(), { backend: "flaky" });
    await expectError(() => model.run(), "BackendError", '"flaky" failed to run: 1234');
    await expectError(() => model.runSync(), "BackendError", 'nothing for the output "y"');
    await expectError(() => model.run(), "BackendError", "with 1 elements");
    expect((await model.infer({ x: [1, 2] })).y.data).toEqual(f32(-1, -2));
  });

  test("may lack a synchronous run or a profile", async () => {
    const { model } = await gatedModel();
    await expectError(() => model.runSync(), "BackendError", "no synchronous run");
    await expectError(() => model.profile(), "BackendError", "no profile");
    const kernels = [{ nodes: ["y_node"], kernel: "neg", milliseconds: 1, gflops: 0 }];
    testBackend("timed", { extend: () => ({ profile: () => kernels }) });
    expect((await loadModel(negation(), { backend: "timed" })).profile()).toEqual(kernels);
  });
});
