import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadModel, makeModelDataFromONNX, makeVariableProfileTable } from "@sardonyx/core";
import { digitsModel, sampleDigit } from "@sardonyx/digits";
import { hasChromium, openModule } from "@sardonyx/test-browser";
import { afterAll, describe, expect, test } from "vitest";
import { compileAheadOfTime } from "../src/index.ts";
import { cell, expectClose, sketchModel } from "./support.ts";

const parent = mkdtempSync(join(tmpdir(), "sardonyx-ahead-"));
afterAll(() => rmSync(parent, { recursive: true }));

async function compiled(data, inputs, outputs = data.outputs.map(({ name }) => name)) {
  const files = await compileAheadOfTime(makeVariableProfileTable(inputs, outputs, data), data);
  const folder = mkdtempSync(join(parent, "model-"));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return { files, folder, loader: await import(pathToFileURL(join(folder, "model.mjs")).href) };
}

const digitsData = await makeModelDataFromONNX(digitsModel);
const digits = await compiled(digitsData, [{ name: "image", dims: [1, 1, 28, 28] }]);

const recurrent = cell();
const stateInputs = ["input0", { name: "input1", feedback: "next" }];
const stream = await compiled(recurrent.data, stateInputs, ["y"]);
const frames = [0, 1, 2, 3].map(() => recurrent.drawFeeds().input0.data);

async function expectStreamed(outputs) {
  const reference = await loadModel(recurrent.data, { backend: "reference", inputs: stateInputs, outputs: ["y"] });
  expect(outputs).toHaveLength(frames.length);
  for (const [i, input0] of frames.entries()) {
    const y = { dtype: "float32", dims: [1, 5], data: Float32Array.from(outputs[i]) };
    expectClose({ y }, await reference.infer({ input0 }));
  }
}

test("a compiled model runs from an empty folder, with a loader under 5 KB", () => {
  const program = `
    const model = await (await import("./model.mjs")).load();
    model.inputs.image.data.set(${JSON.stringify([...sampleDigit.data])});
    model.run();
    console.log(model.outputs.probabilities.data[3]);`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: digits.folder,
    env: {},
  });
  expect(Number(printed)).toBeGreaterThan(0.9);
  expect(digits.files["model.mjs"].length).toBeLessThan(5000);
});

test("state passes from run to run, until a reset", async () => {
  const model = await stream.loader.load();
  const step = (frame) => {
    model.inputs.input0.data.set(frame);
    model.run();
    return model.outputs.y.data.slice();
  };
  await expectStreamed(frames.map(step));
  model.reset();
  await expectStreamed(frames.map(step));
});

test("a bad index is an error with a code, and hostile names stay names", async () => {
  const name = '"*/ \u2028`\\';
  const { data } = sketchModel((s) => ({ [name]: s.op("Gather", [s.weight("float32", [3]), s.input("int32", [1])]) }));
  const { files, loader } = await compiled(data, []);
  const model = await loader.load();
  model.inputs.input0.data[0] = 7;
  expect(() => model.run()).toThrow(
    expect.objectContaining({ code: "IndexOutOfRange", message: expect.stringContaining("7") }),
  );
  expect(Object.keys(model.outputs)).toEqual([name]);
  expect(files["model.mjs"]).toEqual(digits.files["model.mjs"]);
});

test("files that are cut, newer or from two compilations are refused", async () => {
  const { module, weights } = await digits.loader.fetchFiles();
  const attempt = (other) => () => digits.loader.instantiate({ module, weights: other });
  expect(attempt(weights.subarray(0, 1000))).toThrow(/has 1000 bytes/);
  expect(attempt(Uint8Array.from(weights).with(4, 2))).toThrow(/format version 2/);
  expect(attempt(digitsModel)).toThrow(/not a file of compiled weights/);
  expect(attempt(stream.files["model.weights"])).toThrow(/not compiled together/);
});

test("open dims are refused", async () => {
  await expect(compiled(digitsData, [])).rejects.toMatchObject({ message: expect.stringContaining("image") });
});

describe.runIf(hasChromium)("in Chromium", () => {
  test("a compiled model runs in a page, and keeps its state in an AudioWorklet", async () => {
    const folders = { "/digits/": digits.folder, "/stream/": stream.folder };
    const browser = await openModule(new URL("pages/ahead-of-time.ts", import.meta.url), { folders });
    try {
      expect((await browser.call("classify", "/digits/model.mjs", sampleDigit.data))[3]).toBeGreaterThan(0.9);
      await expectStreamed(await browser.call("streamInWorklet", "/stream/model.mjs", "input0", "y", frames));
    } finally {
      await browser.close();
    }
  });
});
