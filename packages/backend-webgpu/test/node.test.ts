import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { listBackends, loadModel, makeModel, makeVariableProfileTable } from "@sardonyx/core";
import { tensorOf } from "@sardonyx/core/kit";
import { typeOfValue } from "@sardonyx/core/tooling";
import { describe, expect, onTestFinished, test } from "vitest";
import { digitsModel, sampleDigit } from "../../digits/src/index.ts";
import { dataOf, floats, inferOnce, tensor } from "../../ort-session/test/models.ts";
import { runError } from "../src/errors.ts";
import { holdsHardwareDriver } from "../src/node/drivers.ts";
import { webGpuBackend } from "../src/node.ts";
import { affine, runningSum } from "./models.ts";

/** The software Vulkan driver that comes with Debian's Chromium. */
const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";
const hasSoftwareDriver = existsSync(SWIFTSHADER) || Boolean(process.env.CI);
if (hasSoftwareDriver) process.env.VK_DRIVER_FILES = SWIFTSHADER;
process.env.XDG_RUNTIME_DIR ??= tmpdir();

async function kept(building) {
  const model = await building;
  onTestFinished(() => model.dispose());
  return model;
}
const load = (data, config?) => kept(loadModel(data.toONNX(), { backend: "webgpu", config }));
const onCpu = ({ placement }) => placement.filter(({ backend }) => backend !== "webgpu");
const withDet = () =>
  dataOf({ x: tensor("float32", [2, 2]) }, (g, x) => ({ y: g.op("Neg", [g.op("Det", [g.op("Relu", [x])])]) }));

function expectClose(actual, expected) {
  expect(actual).toMatchObject({ dtype: expected.dtype, dims: expected.dims });
  expect([...actual.data]).toEqual(Array.from(expected.data, (value: number) => expect.closeTo(value, 4)));
}

test.each([
  ["/usr/lib/libGLX_nvidia.so.0", true],
  ["/usr/lib/libvulkan_radeon.so", true],
  ["C:\\Windows\\System32\\nvwgf2umx.dll", true],
  ["/usr/lib/libvulkan_lvp.so", false],
  ["/home/nvidia/libvk_swiftshader.so", false],
  ["C:\\Windows\\System32\\d3d10warp.dll", false],
])("whether %s drives a real GPU is %s", (library, isHardware) => {
  expect(holdsHardwareDriver(["/usr/lib/libvulkan.so.1", library])).toBe(isHardware);
});

test.each([
  ["Failed to create a WebGPU compute pipeline: Error while parsing WGSL", "did not compile"],
  ["Buffer size (4294967296) exceeds the max buffer size limit", "too large for this adapter"],
  ["[Device] is lost", "build it again"],
  ["Program Cast requires f16 but the device does not support it.", "has no float16"],
])("the engine's %j is explained", (said, explanation) => {
  const error = runError(new Error(said), affine().graph);
  expect(error).toMatchObject({ code: "BackendError", message: expect.stringContaining(explanation) });
});

describe.runIf(hasSoftwareDriver)("on a software adapter", () => {
  test("it is listed as available, and auto passes it over", async () => {
    expect(await listBackends()).toContainEqual(expect.objectContaining({ name: "webgpu", available: true }));
    expect(await webGpuBackend.hasHardwareDevice()).toBe(false);
    const config = { backends: ["webgpu", "reference"] };
    const { placement } = await kept(loadModel(affine().toONNX(), { backend: "auto", config }));
    expect(placement[0]).toMatchObject({ backend: "reference", reason: expect.stringContaining("software") });
  });

  test.each(["NHWC", "NCHW"])("a convolutional network runs wholly on the GPU in %s", async (layout) => {
    const model = await kept(loadModel(digitsModel, { backend: "webgpu", config: { layout, cpuFallback: false } }));
    const reference = await kept(loadModel(digitsModel, { backend: "reference" }));
    for (const image of [sampleDigit.data, sampleDigit.data.toReversed()]) {
      expectClose((await model.infer({ image })).probabilities, (await reference.infer({ image })).probabilities);
    }
    expect(onCpu(model)).toEqual([]);
  });

  test("placement shows a node that falls to the CPU, and cpuFallback can refuse it", async () => {
    const model = await load(withDet());
    expectClose((await model.infer({ x: [3, -1, 1, 2] })).y, floats([], [-6]));
    expect(onCpu(model)).toMatchObject([{ backend: "webgpu/cpu", reason: expect.stringContaining("Det") }]);
    await expect(load(withDet(), { cpuFallback: false })).rejects.toMatchObject({
      code: "UnsupportedOperator",
      message: expect.stringMatching(/cpuFallback.*Det/s),
    });
  });

  test("float16 is widened, and stays on the GPU", async () => {
    const data = dataOf({ x: tensor("float16", [2]) }, (g, x) => ({ y: g.op("Mul", [x, x]) }));
    const { y } = await inferOnce(data, { x: [1.5, -3] }, "webgpu", { cpuFallback: false });
    expect(y).toEqual(tensorOf("float16", [2], [2.25, 9]));
  });

  const ramp = (dims) =>
    floats(
      dims,
      Array.from({ length: dims.reduce((a, b) => a * b, 1) }, (_, i) => (i % 7) + 1),
    );
  test.each([
    [
      "Resize with antialiasing",
      ramp([1, 1, 4, 4]),
      (g, x) =>
        g.op("Resize", [x, undefined, g.constant(floats([4], [1, 1, 0.5, 0.5]))], { mode: "linear", antialias: 1 }),
    ],
    ["ReduceMax of nothing", ramp([2, 0]), (g, x) => g.op("ReduceMax", [x])],
    ["Conv of 6 channels", ramp([1, 6, 5, 5]), (g, x) => g.op("Conv", [x, g.constant(ramp([4, 6, 3, 3]))])],
    ["Conv of 9 channels in one dimension", ramp([1, 9, 8]), (g, x) => g.op("Conv", [x, g.constant(ramp([8, 9, 3]))])],
    [
      "Conv as large as its input, padded at the end",
      ramp([1, 2, 3]),
      (g, x) => g.op("Conv", [x, g.constant(ramp([4, 2, 3]))], { pads: [0, 2], dilations: [2] }),
    ],
    [
      "Conv of one tap, padded at the end",
      ramp([1, 2, 3]),
      (g, x) => g.op("Conv", [x, g.constant(ramp([4, 2, 1]))], { pads: [0, 1] }),
    ],
    ["Softmax over merged axes", ramp([2, 2, 6]), (g, x) => g.op("Softmax", [x]), 11],
    [
      "an operator whose kernel is of an older version",
      ramp([2]),
      (g, x) => g.op("RandomUniformLike", [x], { low: 1, high: 1.00001 }),
      22,
    ],
  ])("%s agrees with reference", async (_, x, build, opset = 21) => {
    const data = dataOf({ x: typeOfValue(x) }, (g, x) => ({ y: build(g, x) }), opset);
    expectClose((await inferOnce(data, { x }, "webgpu")).y, (await inferOnce(data, { x }, "reference")).y);
  });

  test("a GPUDevice is refused", async () => {
    const building = loadModel(affine().toONNX(), { backend: "webgpu", resources: { device: {} } });
    await expect(building).rejects.toThrow("only in browsers");
  });

  describe("state", () => {
    const step = async (model, feeds = {}) => [...(await model.infer({ x: [1, 2], ...feeds })).y.data];

    test("is carried on the GPU, and can be downloaded, written, fed and reset", async () => {
      const model = await kept(runningSum());
      expect(await model.download("sum")).toEqual(floats([2], [0, 0]));
      expect([await step(model), await step(model)]).toEqual([
        [-1, -2],
        [-2, -4],
      ]);
      expect(await model.download("sum")).toEqual(floats([2], [2, 4]));
      expect(() => model.readBuffer("sum")).toThrow("download()");
      model.writeBuffer("sum", [10, 20]);
      expect(await step(model)).toEqual([-11, -22]);
      expect(await step(model, { sum: [5, 5] })).toEqual([-6, -7]);
      expect(await step(model)).toEqual([-7, -9]);
      model.reset();
      expect(await step(model)).toEqual([-1, -2]);
    });

    test("is each fork's own, and outlasts the model that was forked", async () => {
      const model = await runningSum();
      await step(model);
      const fork = await kept(model.fork());
      expect(await step(fork)).toEqual([-1, -2]);
      expect(await step(model)).toEqual([-2, -4]);
      await model.dispose();
      expect(await step(fork)).toEqual([-2, -4]);
    });

    test("can be read at once when its feedback is among the outputs", async () => {
      const model = await kept(runningSum(["y", "next"]));
      await step(model);
      expect([...model.readBuffer("sum")]).toEqual([1, 2]);
    });

    test("can grow", async () => {
      const data = dataOf({ x: tensor("float32", [1]), past: tensor("float32", ["n"]) }, (g, x, past) => {
        const all = g.op("Concat", [past, x], { axis: 0 });
        return { all, y: g.op("ReduceSum", [all]) };
      });
      const table = makeVariableProfileTable(
        [{ name: "past", feedback: "all", initial: floats([0], []) }],
        ["y"],
        data,
      );
      const model = await kept(makeModel(table, data, "webgpu"));
      for (const x of [1, 2, 3]) await model.infer({ x: [x] });
      expect([...model.readBuffer("y")]).toEqual([6]);
      expect(model.getDims("past")).toEqual([3]);
      expect(await model.download("past")).toEqual(floats([3], [1, 2, 3]));
    });
  });
});
