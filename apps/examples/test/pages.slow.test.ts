import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasChromium } from "@sardonyx/test-browser";
import { buildGraph, inspectModel, makeModelData } from "sardonyx";
import { digitsModel } from "sardonyx/digits";
import { describe, expect, test } from "vitest";
import { start, temporaryFolder } from "./support/example.ts";
import { drop, PHONE, usePages } from "./support/pages.ts";
import { ENDLESS, slowModel } from "./support/slow-model.ts";

const ones = (...dims) => ({ dtype: "float32", dims, data: new Float32Array(dims.reduce((a, b) => a * b)).fill(1) });
const modelOf = (build) => makeModelData(buildGraph(build));

function fileOf(name, content, folder = temporaryFolder()) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Like a voice detector: unnamed open dims, a sample rate, and all the work inside branches that hold Constant nodes. */
const detector = modelOf((g) => {
  const input = g.input("input", "float32", [null, null]);
  const branchOf = (width) => () =>
    g.matMul(g.reshape(input, [-1, width]), g.op("Constant", [], { value: ones(width, 3) }));
  return { output: g.if(g.equal(g.input("sr", "int64", []), 16000), branchOf(64), branchOf(32)) };
});

describe.runIf(hasChromium)("in Chromium", () => {
  const open = usePages();

  describe("the drawing page", () => {
    async function drawSeven(page) {
      const { x, y } = await page.locator("#pad").boundingBox();
      await page.mouse.move(x + 70, y + 70);
      await page.mouse.down();
      await page.mouse.move(x + 205, y + 70);
      await page.mouse.move(x + 125, y + 235);
      await page.mouse.up();
    }
    const pixelsOf = (page) => page.$eval("#pad", (pad) => pad.toDataURL());

    test("the first stroke replaces the sample", async () => {
      const { page, textOf } = await open("index.html");
      await textOf("answer").toBe("3");
      await drawSeven(page);
      await textOf("answer").toBe("7");
      await textOf("timing").toMatch(/^On jit.*a run takes [\d.]+ ms/);
      expect(await page.locator(".map").count()).toBe(16 + 32 + 32);
      const overSample = await pixelsOf(page);
      await page.click("#clear");
      await textOf("answer").toBe("nothing yet");
      await drawSeven(page);
      expect(await pixelsOf(page)).toBe(overSample);
    });

    test("a backend that cannot run keeps its reason in view, and shows no answer", async () => {
      const { page, read, textOf, isInView, overflow } = await open("index.html", PHONE);
      await textOf("answer").toBe("3");
      await page.selectOption("#backend", "webgpu");
      await textOf("error").toMatch(/^webgpu cannot run here.*adapter/s);
      await drawSeven(page);
      expect(await isInView("error")).toBe(true);
      expect([await read("answer"), await read("maps")]).toEqual(["nothing yet", ""]);
      expect(await read("probabilities")).not.toContain("%");
      expect(await overflow()).toBe(0);
      await page.selectOption("#backend", "jit");
      await textOf("answer").toBe("7");
      expect(await read("error")).toBe("");
    });

    test("a download that stalls or fails holds up no other backend, and can be tried again", async () => {
      const { page, read, textOf, focused } = await open("index.html");
      await textOf("answer").toBe("3");
      const engine = /\.wasm$/;
      let isFailing = false;
      await page.context().route(engine, (route) => isFailing && route.abort());
      await Promise.all([page.waitForRequest(engine), page.selectOption("#backend", "wasm")]);
      expect([await read("timing"), await read("answer")]).toEqual(["Loading wasm…", "nothing yet"]);
      await page.selectOption("#backend", "jit");
      await textOf("answer").toBe("3");
      expect(await read("timing")).toMatch(/^On jit/);

      isFailing = true;
      await page.selectOption("#backend", "wasm");
      await textOf("error").toMatch(/^wasm cannot run here/);
      await page.context().unroute(engine);
      await page.press("#retry", "Enter");
      await textOf("answer").toBe("3");
      expect([await read("error"), await focused()]).toEqual(["", "backend"]);
      expect(await read("timing")).toMatch(/^On wasm/);
    });

    test("the selector and the model agree after leaving and coming back", async () => {
      const { page, textOf } = await open("index.html");
      await page.selectOption("#backend", "reference");
      await page.click("text=Inspect a model");
      await page.goBack();
      await textOf("timing").toMatch(/^On reference/);
      expect(await page.inputValue("#backend")).toBe("reference");
    });

    test("a keyboard can draw", async () => {
      const { page, textOf, focused } = await open("index.html");
      const keys = { Tab: 3, ArrowUp: 6, Space: 1, ArrowDown: 12 };
      for (const [key, times] of Object.entries(keys)) for (let i = 0; i < times; i++) await page.keyboard.press(key);
      await textOf("answer").toBe("1");
      expect(await focused()).toBe("pad");
    });
  });

  describe("the inspecting page", () => {
    async function openWith(file, options = {}) {
      const opened = await open("inspect.html", options);
      await drop(opened.page, file);
      await opened.textOf("name").toBe(file.split("/").at(-1));
      return opened;
    }
    const fill = async (page, values) => {
      for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
    };
    const svgOf = (page) => page.$eval("#picture", async ({ src }) => (await fetch(src)).text());
    const fieldsOf = (page) =>
      page.$$eval("#fields label", (labels) => labels.map(({ textContent, control }) => [textContent, control.value]));

    test("counts as the command does, in subgraphs and Constant nodes too, and draws the graph", async () => {
      const { page, read } = await openWith(fileOf("detector.onnx", detector.toONNX()));
      expect(await inspectModel(detector)).toMatchObject({ parameters: 293, nodes: 8 });
      expect(await read("counts")).toBe("293 parameters and 8 nodes");
      expect(await read("operators")).toMatch(/Constant\s+2/);
      await page.waitForSelector("#frame");
      const svg = await svgOf(page);
      for (const label of ["sr", "Equal", "If", "6 nodes inside", "output"]) expect(svg).toContain(`>${label}<`);
    });

    test("draws a value again beside its far readers, since long edges stall the layout", async () => {
      const data = modelOf((g) => {
        const mask = g.input("mask", "float32", [4]);
        return { y: Array.from({ length: 100 }).reduce((x) => g.mul(x, mask), mask) };
      });
      const { page, textOf } = await openWith(fileOf("deep.onnx", data.toONNX()));
      await textOf("zoom").toContain("Save");
      const svg = await svgOf(page);
      expect(svg.match(/>Mul</g)).toHaveLength(100);
      // The input itself, and a stub for each reader more than twelve rows below it.
      expect(svg.match(/>mask</g)).toHaveLength(1 + 88);
    });

    test("asks for each open dim and scalar, refuses 0 and nothing, and shows what it raced", async () => {
      const { page, read, textOf, focused, isInView } = await openWith(
        fileOf("detector.onnx", detector.toONNX()),
        PHONE,
      );
      expect(await fieldsOf(page)).toEqual([
        ["input, axis 0", "1"],
        ["input, axis 1", ""],
        ["sr (int64)", ""],
      ]);
      for (const size of ["", "0", "1.5"]) {
        await fill(page, { "input, axis 1": size });
        await page.click("#race");
        await textOf("error").toBe("“input, axis 1” needs a whole number of 1 or more.");
        expect([await focused(), await isInView("error"), await read("raced")]).toEqual(["input, axis 1", true, ""]);
      }
      // Only the branch for 16,000 cannot take 96 samples, so the race's fate shows that the rate was fed.
      await fill(page, { "input, axis 1": "96", "sr (int64)": "16000" });
      await page.keyboard.press("Enter");
      await textOf("error").toMatch(/^No backend ran the model.*Reshape/s);
      await fill(page, { "sr (int64)": "8000" });
      await page.keyboard.press("Enter");
      await textOf("kernels").toMatch(/MatMul/);
      expect(await read("raced")).toMatch(/input\s+\[1, 96\]\s+sr\s+= 8000/);
      expect(await read("times")).toMatch(/(?=.*jit\s+[\d.]+ ms)(?=.*wasm\s+[\d.]+ ms)/s);
      expect(await read("refusals")).toMatch(/^webgpu did not run/);
      const shares = (await read("kernels")).match(/[\d.]+(?=%)/g).map(Number);
      expect(Math.round(shares.reduce((sum, share) => sum + share))).toBe(100);
      expect([await read("error"), await focused()]).toEqual(["", "sr (int64)"]);
    });

    test("gives a named dim one field, unless one input repeats the name", async () => {
      const data = modelOf((g) => ({
        image: g.relu(g.input("pixels", "float32", ["batch", 3, "height", "width"])),
        mask: g.relu(g.input("grid", "float32", ["batch", "any", "any"])),
      }));
      const { page } = await openWith(fileOf("faces.onnx", data.toONNX()));
      const labels = ["height", "width", "grid, axis 1", "grid, axis 2"];
      expect(await fieldsOf(page)).toEqual([["batch", "1"], ...labels.map((label) => [label, ""])]);
    });

    test("a long race shows its progress, leaves the page alive, and is cancelled by keyboard", async () => {
      const { page, read, textOf, focused, isInView } = await openWith(slowModel(), PHONE);
      await fill(page, { "x (float32)": "0", "trips (int64)": `${ENDLESS}` });
      await page.press("#race", "Enter");
      await textOf("doing").toBe("Running on jit…");
      expect(await isInView("task")).toBe(true);
      await page.press("#cancel", "Enter");
      await textOf("refusals").toBe("Cancelled during jit.");
      expect([await read("task"), await read("error"), await focused()]).toEqual(["", "", "race"]);
      await expect.poll(() => page.workers().length, { timeout: 90_000 }).toBe(0);
    });

    async function exported(folder) {
      mkdirSync(folder, { recursive: true });
      const data = modelOf((g) => ({ y: g.matMul(g.input("x", "float32", [1, 32]), g.constant(ones(32, 32))) }));
      await data.save(join(folder, "model.onnx"), { externalData: "weights.bin" });
      return ["model.onnx", "weights.bin"].map((name) => join(folder, name));
    }

    test("asks for a file of weights, and takes it only if it fits", async () => {
      const [model, weights] = await exported(temporaryFolder());
      const { page, read, textOf } = await openWith(model);
      expect(await read("counts")).toBe("1,024 parameters and 1 node");
      expect(await read("request")).toContain("keeps its weights in “weights.bin”");
      await page.click("#race");
      await textOf("error").toBe("The race cannot start without “weights.bin”.");
      await drop(page, fileOf("other.bin", "other"));
      await textOf("error").toBe("“other.bin” is not a file that “model.onnx” names.");
      await drop(page, fileOf("weights.bin", "short"));
      await textOf("error").toContain('"weights.bin" is too short');
      expect(await read("request")).toContain("weights.bin");
      await page.setInputFiles("#file", weights);
      await textOf("request").toBe("");
      await page.click("#race");
      await textOf("times").toMatch(/jit/);
      expect(await read("error")).toBe("");
    });

    test("takes a folder, and gives each of its models the weights that lie beside it", async () => {
      const folder = join(temporaryFolder(), "export");
      await exported(join(folder, "b"));
      fileOf("a/weights.bin", "another model's", folder);
      fileOf("digits.onnx", digitsModel, folder);
      const { page, read, textOf } = await open("inspect.html");
      await drop(page, folder);
      await textOf("name").toBe("export/digits.onnx");
      await page.selectOption("#models", "export/b/model.onnx");
      await textOf("name").toBe("export/b/model.onnx");
      await page.click("#race");
      await textOf("times").toMatch(/jit/);
      expect([await read("request"), await read("error")]).toEqual(["", ""]);
    });

    test("a bad file is named, a picture is called one, and the old model goes", async () => {
      const { page, read, textOf, focused, isInView } = await open("inspect.html", PHONE);
      await textOf("counts").toContain("16,938 parameters");
      await page.press("#race", "Enter");
      await drop(page, fileOf("cat.png", await page.screenshot()));
      await textOf("error").toBe(
        "“cat.png” could not be read. The file is not an ONNX model: it looks like a picture.",
      );
      expect([await read("name"), await read("race"), await read("times")]).toEqual(["", "", ""]);
      expect([await isInView("error"), await focused()]).toEqual([true, "choose-files"]);
    });

    test("a model's names stay text, and fit a phone however long they are", async () => {
      const name = `<img src=x onerror=alert(1)>&lt;\\N\x01${"long".repeat(40)}`;
      const data = modelOf((g) => ({ y: g.relu(g.input(name, "float32", [name, 4]), { name: `${name}!` }) }));
      const { page, read, textOf, overflow } = await openWith(
        fileOf(`${"long".repeat(40)}.onnx`, data.toONNX()),
        PHONE,
      );
      expect(await read("inputs")).toContain(name);
      await page.waitForSelector("#frame");
      const label = await page.$eval("#picture", async ({ src }) => {
        const svg = new DOMParser().parseFromString(await (await fetch(src)).text(), "image/svg+xml");
        return svg.querySelector("text").textContent;
      });
      expect(label).toBe("<img src=x onerror=alert(1)>&lt;\\N\uFFFDlongl…");
      await page.click("#race");
      await textOf("kernels").toContain("%");
      expect([await page.locator("img").count(), await overflow()]).toEqual([1, 0]);
    });
  });

  test("npm run pages serves both, with the engine of wasm", async () => {
    const [url] = await start("pages", ["--host", "127.0.0.1", "--port", "0"]).prints(/http:\/\/127\S+\//);
    const { page, textOf } = await open(`${url}index.html?backend=wasm`);
    await textOf("answer").toBe("3");
    await page.click("text=Inspect a model");
    await textOf("zoom").toContain("Save");
  });
});
