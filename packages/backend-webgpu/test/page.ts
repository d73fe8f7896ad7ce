import { listBackends, loadModel, makeModelBuilder, makeVariableProfileTable } from "@sardonyx/core";
import { digitsModel, sampleDigit } from "../../digits/src/index.ts";
import { getWebGpuDevice, webGpuBackend } from "../src/index.ts";
import { affine, runningSum } from "./models.ts";

const liveBuffers = new Set<GPUBuffer>();
const { createBuffer } = GPUDevice.prototype;
const { destroy } = GPUBuffer.prototype;
GPUDevice.prototype.createBuffer = function (descriptor) {
  const buffer = createBuffer.call(this, descriptor);
  liveBuffers.add(buffer);
  return buffer;
};
GPUBuffer.prototype.destroy = function () {
  liveBuffers.delete(this);
  return destroy.call(this);
};

const deviceOf = async (owner = "engine") =>
  owner === "engine" ? getWebGpuDevice() : (await navigator.gpu.requestAdapter()).requestDevice();
const failureOf = (work) => work.then(undefined, ({ code, message }) => `${code}: ${message}`);

export const hasHardwareDevice = () => webGpuBackend.hasHardwareDevice();

/** The preference with which the engine asks for its adapter, which it does last. */
export async function preferenceAskedFor(powerPreference: string) {
  let asked: string;
  navigator.gpu.requestAdapter = function (options) {
    asked = options?.powerPreference;
    return GPU.prototype.requestAdapter.call(this, options);
  };
  await getWebGpuDevice({ powerPreference });
  delete navigator.gpu.requestAdapter;
  return asked;
}

export async function classify(worker: boolean) {
  const model = await loadModel(digitsModel, { backend: "webgpu", config: { cpuFallback: false }, worker });
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  await model.dispose();
  return data.indexOf(Math.max(...data));
}

export async function withoutAdapter() {
  navigator.gpu.requestAdapter = async () => null;
  try {
    const listed = (await listBackends()).find(({ name }) => name === "webgpu");
    return { listed, failure: await failureOf(loadModel(digitsModel, { backend: "webgpu" })) };
  } finally {
    delete navigator.gpu.requestAdapter;
  }
}

function buildAttached(device: GPUDevice, x: object, y: object) {
  const data = affine();
  return makeModelBuilder(makeVariableProfileTable([], ["y"], data))
    .attachDeviceBuffer("x", x)
    .attachDeviceBuffer("y", y)
    .build(data, "webgpu", {}, { resources: { device } });
}

/** What `download` gives after each of two runs with different inputs. */
export async function runAttached(size: number, usages: string[], owner?: string) {
  const device = await deviceOf(owner);
  const usage = usages.reduce((all, name) => all | GPUBufferUsage[name], 0);
  const [x, y] = [device.createBuffer({ size, usage }), device.createBuffer({ size, usage })];
  const model = await buildAttached(device, x, y);
  try {
    const results = [];
    for (const first of [1, 10]) {
      device.queue.writeBuffer(x, 0, Float32Array.of(first, 2, 3));
      await model.run();
      results.push([...(await model.download("y")).data]);
    }
    return results;
  } finally {
    await model.dispose();
  }
}

export const failToAttach = (size: number, usages: string[]) => failureOf(runAttached(size, usages));

export async function loseDevice(owner: string) {
  const device = await deviceOf(owner);
  const model = await loadModel(affine().toONNX(), { backend: "webgpu", resources: { device } });
  await model.infer({ x: [1, 2, 3] });
  device.destroy();
  const failure = await failureOf(model.infer({ x: [1, 2, 3] }));
  await model.dispose();
  return failure;
}

/** The count of live GPU buffers after a warm-up, and after `times` more. */
async function countsAround(times: number, work: () => Promise<unknown>) {
  for (let i = 0; i < 5; i++) await work();
  const before = liveBuffers.size;
  for (let i = 0; i < times; i++) await work();
  return { before, after: liveBuffers.size };
}

export async function runMany(times: number) {
  const model = await runningSum();
  const counts = await countsAround(times, () => model.infer({ x: [1, 2] }));
  const sum = [...(await model.download("sum")).data];
  await model.dispose();
  return { ...counts, sum };
}

export function buildMany(times: number) {
  return countsAround(times, async () => {
    const model = await runningSum();
    await model.infer({ x: [1, 2] });
    await model.dispose();
  });
}
