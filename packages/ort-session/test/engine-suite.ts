// What must hold on every onnxruntime backend. Each backend's own tests run it.
import { runInNewContext } from "node:vm";
import { loadModel, makeModelBuilder, makeVariableProfileTable } from "@sardonyx/core";
import { Draft, Graph, tensorOf } from "@sardonyx/core/kit";
import { defaultLimits, typeOfValue } from "@sardonyx/core/tooling";
import { describe, expect, test } from "vitest";
import { extremeGenerators } from "../../conformance/src/generate/extremes.ts";
import { checkGenerated } from "../../conformance/src/index.ts";
import { engineFaults } from "./engine-faults.ts";
import { dataOf, floats, inferOnce, tensor, wave } from "./models.ts";

const scaler = (factor) =>
  dataOf({ x: tensor("float32", [512]) }, (g, x) => ({
    y: g.op("Mul", [x, g.constant(floats([512], Array(512).fill(factor)))]),
  }));
const typesOf = (feeds) => Object.fromEntries(Object.entries(feeds).map(([name, value]) => [name, typeOfValue(value)]));
const contextOf = () => ({ limits: defaultLimits, resources: {}, owner: {} });

export function testEngineBackend(backend) {
  const { name } = backend;
  const infer = (feeds, build, opset?) => inferOnce(dataOf(typesOf(feeds), build, opset), feeds, name);

  async function expectLikeReference(feeds, build, opset, tolerance = 1e-5) {
    const data = dataOf(typesOf(feeds), build, opset);
    const [actual, expected] = [await inferOnce(data, feeds, name), await inferOnce(data, feeds, "reference")];
    for (const [output, { dtype, dims, data }] of Object.entries(expected)) {
      expect(actual[output]).toMatchObject({ dtype, dims });
      const worst = data.reduce(
        (most, element, i) => Math.max(most, Math.abs(Number(element - actual[output].data[i]))),
        0,
      );
      expect(worst).toBeLessThanOrEqual(tolerance);
    }
  }

  describe("values that the engine's API lacks", () => {
    test.each([
      ["float16", [1.5, -65504, 0]],
      ["bfloat16", [1.5, -(2 ** 100), 0]],
      ["float8e4m3fn", [1.5, -448, Number.NaN]],
      ["float8e5m2", [1.5, Number.NEGATIVE_INFINITY, 0]],
      ["int4", [-8, 7, 1]],
      ["uint4", [15, 0, 1]],
      ["string", ["é", "", "a"]],
    ])("%s goes in and comes out", async (dtype, values) => {
      const x = tensorOf(dtype, [3], values);
      expect(await infer({ x }, (_, x) => ({ y: x }))).toEqual({ y: x });
    });

    test.each([[[]], [[floats([], [1]), floats([2, 0], []), floats([1, 2], [2, 3])]]])(
      "a sequence (%#)",
      async (items) => {
        const inputs = { items: { kind: "sequence", element: tensor("float32", null) }, x: tensor("float32", [1]) };
        const data = dataOf(inputs, (g, items, x) => ({ same: items, more: g.op("SequenceInsert", [items, x]) }), 16);
        const x = floats([1], [9]);
        expect(await inferOnce(data, { items, x }, name)).toEqual({ same: items, more: [...items, x] });
      },
    );

    test.each([null, floats([2], [1, 2])])("an optional (%#)", async (x) => {
      const data = dataOf({ x: { kind: "optional", element: tensor("float32", [2]) } }, (g, x) => ({
        y: x,
        has: g.op("OptionalHasElement", [x]),
      }));
      expect(await inferOnce(data, { x }, name)).toEqual({ y: x, has: tensorOf("bool", [], [Number(x !== null)]) });
    });

    test.each([
      [{ classlabels_strings: ["cat", "__proto__"] }, ["cat", "__proto__"]],
      [{ classlabels_int64s: [7, 3] }, [7n, 3n]],
    ])("ZipMap's maps (%#)", async (labels, [first, second]) => {
      const { y } = await infer({ x: floats([2, 2], [1, 2, 3, 4]) }, (g, x) => ({
        y: g.op("ai.onnx.ml.ZipMap", [g.op("Neg", [x])], labels),
      }));
      expect(y).toEqual([
        new Map([
          [first, -1],
          [second, -2],
        ]),
        new Map([
          [first, -3],
          [second, -4],
        ]),
      ]);
    });

    test("names that every object has, constant outputs and one value under two names", async () => {
      const x = floats([1], [2]);
      const results = await infer({ ["__proto__"]: x }, (g, x) => {
        const negated = g.op("Neg", [x]);
        return { constructor: negated, twin: negated, fixed: g.constant(floats([1], [5])) };
      });
      expect(Object.values(results).map(({ data }) => data[0])).toEqual([-2, -2, 5]);
    });

    test("shared and foreign arrays are read, and attached outputs are written", async () => {
      const data = scaler(2);
      for (const x of [new Float32Array(new SharedArrayBuffer(2048)), runInNewContext("new Float32Array(512)")]) {
        const y = new Float32Array(512);
        const builder = makeModelBuilder(makeVariableProfileTable([], ["y"], data));
        builder.attachExternalBuffer("x", x.fill(3));
        builder.attachExternalBuffer("y", y);
        const model = await builder.build(data, name);
        await model.run();
        await model.dispose();
        expect(y).toEqual(new Float32Array(512).fill(6));
      }
    });
  });

  describe("nodes that the engine lacks or gets wrong", () => {
    test.each([
      [
        "an old opset",
        6,
        { x: wave([2, 3]), b: wave([2]) },
        (g, x, b) => ({ y: g.op("Add", [x, b], { broadcast: 1, axis: 0 }) }),
      ],
      [
        "a zero point for each filter",
        21,
        { x: tensorOf("uint8", [1, 1, 3], [1, 5, 9]), w: tensorOf("uint8", [2, 1, 2], [1, 2, 3, 4]) },
        (g, x, w) => ({
          y: g.op("ConvInteger", [x, w, g.scalar("uint8", 2), g.constant(tensorOf("uint8", [2], [1, 7]))], {
            pads: [1, 0],
          }),
        }),
      ],
      [
        "a graph that its optimiser breaks",
        21,
        { x: tensorOf("uint8", [1, 1, 4], [0, 10, 20, 30]) },
        (g, x) => {
          const quantization = [g.scalar("float32", 0.5), g.scalar("uint8", 3)];
          const pooled = g.op("AveragePool", [g.op("DequantizeLinear", [x, ...quantization])], {
            kernel_shape: [2],
            dilations: [2],
          });
          return { y: g.op("QuantizeLinear", [pooled, ...quantization]) };
        },
      ],
      ["the newest opset", 29, { x: wave([3]) }, (g, x) => ({ y: g.op("Tanh", [x]) })],
      [
        "a dtype without a kernel",
        21,
        { x: tensorOf("int16", [2], [-3, 4]), z: tensorOf("int16", [2], [1, 1]) },
        (g, x, z) => ({ y: g.op("Max", [x, z]) }),
      ],
      ["a Split with no count", 18, { x: wave([4]) }, (g, x) => ({ ...g.node("Split", [x], {}, 2).outputs })],
      [
        "a DFT whose terms cancel",
        17,
        { x: floats([1, 10, 1], Array(10).fill(450)) },
        (g, x) => ({ y: g.op("DFT", [x]) }),
      ],
      [
        "a batch-first LSTM",
        21,
        { x: wave([3, 4, 2]), h: wave([3, 1, 5]) },
        (g, x, h) => {
          const weights = [wave([1, 20, 2]), wave([1, 20, 5])].map((each) => g.constant(each));
          return {
            ...g.node("LSTM", [x, ...weights, undefined, undefined, h, h], { hidden_size: 5, layout: 1 }, 3).outputs,
          };
        },
      ],
    ])("%s", (_, opset, feeds, build) => expectLikeReference(feeds, build, opset));

    test.each(engineFaults)("%s", (_, feeds, build) =>
      expectLikeReference(feeds, (g, ...inputs) => ({ y: build(g, ...inputs) }), 21),
    );

    test.each([
      [20, 1, [0, 10]],
      [20, 0, [0, 10]],
      [15, 1, [0]],
    ])("a real signal's STFT of length %i, onesided %i, is real in the bins %j", async (length, onesided, real) => {
      const build = (g, x) => ({
        y: g.op("STFT", [x, g.scalar("int64", 5), g.constant(wave([length]))], { onesided }),
      });
      const feeds = { x: wave([1, 60, 1]) };
      const { dims, data } = (await infer(feeds, build, 17)).y;
      expect([...data].filter((part, i) => i % 2 === 1 && real.includes((i >> 1) % dims[2]) && part !== 0)).toEqual([]);
      await expectLikeReference(feeds, build, 17);
    });

    test("InstanceNormalization keeps its precision over a large plane", () => {
      const plane = wave([1, 1, 720, 720]);
      const x = { ...plane, data: plane.data.map((element, i) => (i % 7 === 0 ? element : 0) + 3.3) };
      const build = (g, x) => ({
        y: g.op("InstanceNormalization", [x, g.constant(floats([1], [1])), g.constant(floats([1], [0]))]),
      });
      return expectLikeReference({ x }, build, 21, 1e-4);
    });

    test.each([
      ["int32", -(2 ** 31)],
      ["int64", -(2n ** 63n)],
    ])("the least %s over -1 wraps", async (dtype, least) => {
      const feeds = { a: tensorOf(dtype, [3], [least, 7, -7]), b: tensorOf(dtype, [3], [-1, -1, 2]) };
      expect(await infer(feeds, (g, a, b) => ({ quotient: g.op("Div", [a, b]), rest: g.op("Mod", [a, b]) }))).toEqual({
        quotient: tensorOf(dtype, [3], [least, -7, -3]),
        rest: tensorOf(dtype, [3], [0, 0, 1]),
      });
    });

    test("the largest int8 products are exact", async () => {
      const feeds = {
        a: tensorOf("uint8", [2, 16], Array(32).fill(255)),
        b: tensorOf("int8", [16, 2], Array(32).fill(127)),
      };
      const { fed, fixed } = await infer(feeds, (g, a, b) => ({
        fed: g.op("MatMulInteger", [a, b]),
        fixed: g.op("MatMulInteger", [a, g.constant(feeds.b)]),
      }));
      expect([...fed.data, ...fixed.data]).toEqual(Array(8).fill(255 * 127 * 16));
    });

    test("StringNormalizer needs no installed locale", async () => {
      const { y } = await infer({ x: tensorOf("string", [1], ["abc"]) }, (g, x) => ({
        y: g.op("StringNormalizer", [x], { case_change_action: "UPPER" }),
      }));
      expect(y.data).toEqual(["ABC"]);
    });

    test("a branch that is ill-shaped for the fixed dims does no harm until it is taken", async () => {
      const feeds = { x: wave([2, 3]), useIt: tensorOf("bool", [], [0]) };
      const data = dataOf({ x: tensor("float32", [null, null]), useIt: tensor("bool", []) }, (g, x, useIt) => {
        const branch = (build) => new Graph({ inputs: [], outputs: [build(new Draft({ opset: 21 }))] });
        const then_branch = branch((inner) => inner.op("MatMul", [x, inner.constant(wave([2, 2]))]));
        return { y: g.op("If", [useIt], { then_branch, else_branch: branch((inner) => inner.op("Abs", [x])) }) };
      });
      const model = await loadModel(data.toONNX(), { backend: name, inputs: [{ name: "x", dims: [2, 3] }] });
      expect((await model.infer(feeds)).y.data).toEqual(feeds.x.data.map(Math.abs));
      await expect(model.infer({ ...feeds, useIt: tensorOf("bool", [], [1]) })).rejects.toMatchObject({
        code: "DimensionMismatch",
        message: expect.stringMatching(/^MatMul node/),
      });
      await model.dispose();
    });

    test("an operator that only the engine knows is carried through", async () => {
      const { y } = await infer({ x: floats([2, 2], [2, 0, 0, 4]) }, (g, x) => ({
        y: g.op("com.microsoft.Inverse", [x]),
      }));
      expect([y.dims, y.data[0], y.data[3]]).toEqual([[2, 2], 0.5, 0.25]);
    });
  });

  test.each(Object.keys(extremeGenerators))("generated graphs of the kind %s", async (kind) => {
    expect(await checkGenerated(kind, { backend: name }, 8)).toEqual([]);
  });

  describe("errors", () => {
    test.each(["Imagined", "com.microsoft.Imagined", "my.domain.Imagined"])("%s is unsupported", async (op) => {
      const refusal = { code: "UnsupportedOperator", message: expect.stringContaining("Imagined") };
      await expect(infer({ x: wave([1]) }, (g, x) => ({ y: g.op(op, [x]) }))).rejects.toMatchObject(refusal);
    });

    test("a failed run says why, and the next one works", async () => {
      const data = dataOf({ i: tensor("int64", [1]) }, (g, i) => ({
        y: g.op("Gather", [g.constant(floats([2], [5, 6])), i]),
      }));
      const model = await loadModel(data.toONNX(), { backend: name });
      const failure = {
        code: "IndexOutOfRange",
        message: expect.stringMatching(new RegExp(`"${name}".*Gather.*idx=9`, "s")),
      };
      await expect(model.infer({ i: [9] })).rejects.toMatchObject(failure);
      expect((await model.infer({ i: [1] })).y).toEqual(floats([1], [6]));
      await model.dispose();
    });

    test.each([{ threads: 0 }, { thread: 1 }, { graphOptimizationLevel: "most" }])(
      "the config %j is refused",
      (config) =>
        expect(inferOnce(scaler(1), {}, name, config)).rejects.toMatchObject({ code: "InvalidBackendConfig" }),
    );
  });

  describe("overlap", () => {
    test("models that are built and run at once each give their own answers", async () => {
      const models = await Promise.all(
        [2, 3, 4].map((factor) => loadModel(scaler(factor).toONNX(), { backend: name })),
      );
      const calls = Array.from({ length: 900 }, (_, i) => models[i % 3].infer({ x: new Float32Array(512).fill(i) }));
      expect((await Promise.all(calls)).map(({ y }) => y.data[511])).toEqual(calls.map((_, i) => i * (2 + (i % 3))));
      await Promise.all(models.map((model) => model.dispose()));
    });

    test("a write after infer is called does not change its answer", async () => {
      const model = await loadModel(scaler(2).toONNX(), { backend: name });
      const x = new Float32Array(512).fill(1);
      const pending = model.infer({ x });
      x.fill(9);
      expect((await pending).y.data[0]).toBe(2);
      await model.dispose();
    });

    test("disposing lets a run finish", async () => {
      const executable = await backend.compile(scaler(2).graph, backend.parseConfig({}), contextOf());
      const [[y]] = await Promise.all([executable.run([floats([512], Array(512).fill(1))], {}), executable.dispose()]);
      expect(y.data[0]).toBe(2);
    });
  });
}
