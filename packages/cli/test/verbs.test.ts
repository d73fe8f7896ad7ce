import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { makeModelDataFromONNX } from "@sardonyx/core";
import { digitsModel, sampleDigit } from "@sardonyx/digits";
import { describe, expect, test } from "vitest";
import { f32, testBackend } from "../../core/test/support/models.ts";
import { file, json, modelFile, pathOf, sardonyx } from "./support.ts";

const digits = file("digits.onnx", digitsModel);
const VERBS = ["inspect", "run", "bench", "compare", "optimize", "compile", "types", "backends"];

test.each(VERBS)("%s has help with an example", async (verb) => {
  const { exitCode, stdout } = await sardonyx(verb, "--help");
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`Examples:\n  sardonyx ${verb}`)]);
});

test.each([
  [["rnu"], 2, "run"],
  [["run", digits, "--top", "0"], 2, "a whole number above 0"],
  [["run", digits, "imag=1"], 2, '"image"'],
  [["run", pathOf("absent.onnx")], 1, "absent.onnx"],
  [["inspect", file("page.onnx", "<!doctype html><title>404</title>")], 1, "HTML"],
  [["compile", digits], 2, "--dim batch=<size>"],
])("%j ends with the exit code %i and names the cause", async (args, exitCode, cause) => {
  expect(await sardonyx(...args)).toEqual({ exitCode, stdout: "", stderr: expect.stringContaining(cause) });
  expect((await json(...args)).error.message).toContain(cause);
});

describe("run", () => {
  test("with no arguments classifies a digit, with no colour when piped", async () => {
    expect((await json("run")).top.probabilities[0][0].class).toBe(3);
    expect((await sardonyx("run")).stdout).not.toContain("\u001b");
  });

  test("gives an inner value, and reads back the .npy and JSON that it saves", async () => {
    const { outputs } = await json("run", "--output", "logits");
    const next = modelFile("next.onnx", { inputs: { logits: ["float32", [1, 10]] }, nodes: ["y = Identity(logits)"] });
    for (const name of ["logits.npy", "logits.json"]) {
      await sardonyx("run", "--output", "logits", "--save", pathOf(name));
      expect((await json("run", next, pathOf(name))).outputs.y).toEqual(outputs.logits);
    }
  });
});

test("inspect counts operators and parameters, and draws the graph", async () => {
  const { stdout } = await sardonyx("inspect", digits, "--dim", "batch=2", "--graph", pathOf("digits.svg"));
  expect(stdout).toMatch(/float32\[2,10\].*3 {2}Conv.*16,938.*5\.8\d MFLOP.*jit +yes/s);
  expect(readFileSync(pathOf("digits.svg"), "utf8")).toMatch(/<svg.*Softmax/s);
});

test("bench times each backend, and lists the kernels of jit by node", async () => {
  const { exitCode, stdout } = await sardonyx("bench", "-b", "jit,reference", "--time", "0.01", "--profile");
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/jit.*reference.*conv2/s)]);
});

test("compare names the first node that differs, and says so by its exit code", async () => {
  const tamper = (results, graph) =>
    results.map((each, i) =>
      graph.outputs[i].name === "pool2" ? { ...each, data: each.data.map((x) => x + 1) } : each,
    );
  testBackend("faulty", { tamper });
  expect((await sardonyx("compare", "-b", "reference,jit")).exitCode).toBe(0);
  expect((await sardonyx("compare", "-b", "reference,faulty")).exitCode).toBe(3);
  expect((await json("compare", "-b", "reference,faulty")).firstDifference.node).toBe("pool2");
});

describe("optimize", () => {
  test("fixes dims and cuts", async () => {
    const { before, after } = await json(
      "optimize",
      digits,
      "-d",
      "batch=3",
      "--output",
      "pool1",
      "-o",
      pathOf("cut.onnx"),
    );
    expect([before.nodes, after.nodes]).toEqual([12, 3]);
    expect((await makeModelDataFromONNX(pathOf("cut.onnx"))).outputs[0].dims).toEqual([3, 16, 14, 14]);
  });

  test("says which inputs it drops, and why", async () => {
    const type = ["float32", [1]];
    const model = modelFile("spare.onnx", { inputs: { x: type, k: type, spare: type }, nodes: ["y = Add(x, k)"] });
    const { stdout, stderr } = await sardonyx("optimize", model, "--pin", "k=2", "-o", pathOf("lean.onnx"), "--json");
    expect(JSON.parse(stdout).droppedInputs).toEqual(["k", "spare"]);
    expect(stderr).toMatch(/"k", as it is pinned.*\n.*"spare", as the outputs do not need it/);
  });

  test("never writes over its input, and leaves nothing after a failure", async () => {
    expect((await sardonyx("optimize", digits, "-o", digits)).exitCode).toBe(1);
    expect(new Uint8Array(readFileSync(digits))).toEqual(digitsModel);
    expect((await sardonyx("optimize", digits, "-i", "image=1,5,28,28", "-o", pathOf("bad.onnx"))).exitCode).toBe(1);
    expect(existsSync(pathOf("bad.onnx"))).toBe(false);
  });
});

test("compile writes files that run by themselves", async () => {
  const { saved } = await json("compile", digits, "--dim", "batch=1", "-o", pathOf("new/folder"));
  const model = await (await import(pathToFileURL(saved.find((path) => path.endsWith(".mjs"))).href)).load();
  model.inputs.image.data.set(sampleDigit.data);
  model.run();
  expect(model.outputs.probabilities.data[3]).toBeGreaterThan(0.9);
});

test("backends says what is available", async () => {
  expect((await sardonyx("backends")).stdout).toMatch(/jit +available/);
});

test("a model's names and a file's labels stay text in the terminal, CSV, JSON and SVG", async () => {
  const name = '=<script>"\u001b[2J';
  const model = modelFile("names.onnx", {
    inputs: { __proto__x: ["float32", [1, 2]] },
    nodes: [`${name} = Neg(__proto__x)`],
  });
  const labels = file("formulas.txt", "=1+1\n@SUM(A1)\n");
  const run = ["run", model, `__proto__x=${f32(1, 2)}`];
  const printed = [
    await sardonyx(...run, "-l", labels, "-o", pathOf("names.csv")),
    await sardonyx("inspect", model, "--nodes", "--graph", pathOf("names.svg")),
  ];
  for (const { exitCode, stdout } of printed) expect([exitCode, stdout.includes("\u001b")]).toEqual([0, false]);
  expect(readFileSync(pathOf("names.csv"), "utf8")).not.toMatch(/(^|,)"?[=@]/m);
  expect(readFileSync(pathOf("names.svg"), "utf8")).not.toContain("<script>");
  expect(Object.keys((await json(...run)).outputs)).toEqual([name]);
});

test("types leaves out a pinned input, makes state optional, and quotes odd names", async () => {
  const model = modelFile("typed.onnx", {
    inputs: { "in*/put": ["int64", ["n"]], scale: ["float32", []], total: ["float32", [1]] },
    nodes: ["next = Add(total, scale)", "list = SequenceConstruct(in*/put)"],
    outputs: ["next", "list"],
  });
  const options = ["--pin", "scale=2", "--state", "total=next", "--output", "next", "--output", "list"];
  const { stdout } = await sardonyx("types", model, ...options);
  expect(stdout.split("\n").filter((line) => line.endsWith(";"))).toEqual([
    'import type { FeedOf, TensorOf } from "sardonyx";',
    '  total?: FeedOf<"float32">;',
    '  "in*/put": FeedOf<"int64">;',
    "};",
    '  next: TensorOf<"float32">;',
    '  list: Array<TensorOf<"int64">>;',
    "};",
  ]);
  await sardonyx("types", model, ...options, "-o", pathOf("typed.ts"));
  expect(readFileSync(pathOf("typed.ts"), "utf8")).toBe(stdout);
});
