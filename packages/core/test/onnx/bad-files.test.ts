import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { makeModelDataFromONNX, SardonyxError } from "../../src/node.ts";
import { errorOf } from "../support/operators.ts";
import { FLOAT, fileOf, fileWithWeight, graphAttribute, node, value, weight } from "./protos.ts";

const refusal = (source, options?) => errorOf(() => makeModelDataFromONNX(source, options));
const latin1 = (text) => Buffer.from(text, "latin1");

describe("a file that is not a model", () => {
  test.each([
    ["empty", new Uint8Array()],
    ["Git LFS pointer", latin1("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n")],
    ["HTML", latin1("\n<!DOCTYPE html><title>404</title>")],
    ["zip archive", latin1("PK\x03\x04\x14\0\0\0\x08\0notes.txt")],
    ["PyTorch checkpoint", latin1("PK\x03\x04\0\0\x08\x08\0\0archive/data.pkl")],
    ["pickle", latin1("\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19.")],
    [".ort file", latin1("\x14\0\0\0ORTM\0\0\0\0")],
    ["a picture", latin1("\x89PNG\r\n\x1a\n\0\0\0\rIHDR")],
    ["a picture", latin1("\xff\xd8\xff\xe0\0\x10JFIF\0")],
    ["a picture", latin1("RIFF\x24\0\0\0WEBPVP8 ")],
    ["a sound file", latin1("RIFF\x24\0\0\0WAVEfmt ")],
    ["a NumPy array", latin1("\x93NUMPY\x01\0v\0{'descr'")],
    ["gzip", gzipSync(fileOf())],
    ["JSON", latin1('{"error":"not found"}')],
  ])("is said to look like: %s", async (what, bytes) => {
    expect(await refusal(bytes)).toMatchObject({ code: "ONNXParseError", message: expect.stringContaining(what) });
  });

  test("is said to be truncated wherever it is cut", async () => {
    const file = fileWithWeight(weight("w", [1, 2]));
    for (let length = 1; length < file.length; length++) {
      const error = await refusal(file.subarray(0, length));
      expect(error, `${length} bytes`).toMatchObject({
        code: "ONNXParseError",
        message: expect.stringContaining("truncated"),
      });
    }
  });

  test("with any one byte changed, a file is read or refused with a SardonyxError", async () => {
    const branch = { nodes: [node("Neg", ["w"], ["z"])], outputs: [value("z")] };
    const attributes = [graphAttribute("then_branch", branch), graphAttribute("else_branch", branch)];
    const file = fileOf({ initializers: [weight("w", [1, 2])], nodes: [node("If", ["x"], ["y"], { attributes })] });
    for (const [i, byte] of file.entries()) {
      for (const changed of [0, 0x7f, 0xff, byte ^ 1, byte + 8]) {
        const outcome = await makeModelDataFromONNX(file.with(i, changed)).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(SardonyxError);
      }
    }
  });

  test.each([undefined, null, 7, {}, ""])("%j is not a source", async (source) => {
    expect((await refusal(source)).code).toBe("InvalidFilename");
  });
});

describe("a malformed graph names the culprit", () => {
  const named = (name, op, inputs, outputs, rest = {}) => node(op, inputs, outputs, { name, ...rest });
  const withAttribute = (attribute) =>
    fileOf({ nodes: [named("soft", "Softmax", ["x"], ["y"], { attributes: [attribute] })] });
  test.each([
    [
      "a cycle",
      fileOf({ nodes: [named("a", "Add", ["x", "z"], ["y"]), named("b", "Relu", ["y"], ["z"])] }),
      "InvalidGraph",
      /node "b" is part of a cycle/,
    ],
    ["a dangling input", fileOf({ nodes: [named("a", "Relu", ["xx"], ["y"])] }), "InvalidGraph", /node "a".*"xx".*"x"/],
    ["a dangling output", fileOf({ outputs: [value("z")] }), "InvalidGraph", /output "z"/],
    [
      "a name made twice",
      fileOf({ nodes: [named("a", "Relu", ["x"], ["y"]), named("b", "Neg", ["x"], ["y"])] }),
      "SameNamedVariableAlreadyExist",
      /"a".*"b".*"y"/,
    ],
    [
      "an input made again",
      fileOf({ nodes: [named("a", "Constant", [], ["x"])] }),
      "SameNamedVariableAlreadyExist",
      /"a".*"x"/,
    ],
    ["negative dims", fileWithWeight(weight("w", [1], [-1, -1])), "InvalidGraph", /"w".*negative/],
    ["overflowing dims", fileWithWeight(weight("w", [], [2 ** 40, 2 ** 40])), "LimitExceeded", /"w".*overflow/],
    ["a short weight", fileWithWeight(weight("w", [1], [2])), "InvalidGraph", /"w".*4 bytes.*needs 8/],
    ["a long weight", fileWithWeight(weight("w", [1, 2, 3], [2])), "InvalidGraph", /"w".*12 bytes/],
    ["an unknown dtype", fileWithWeight({ ...weight("w", [1]), dtype: 99 }), "InvalidDType", /"w".*99/],
    [
      "an attribute at odds with its type",
      withAttribute({ name: "axis", code: 2, float: 1 }),
      "InvalidAttributeType",
      /"soft".*"axis".*int.*float/,
    ],
  ])("%s", async (_, file, code, message) => {
    expect(await refusal(file)).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("limits", () => {
  const call = (op, input, output) => node(op, [input], [output], { domain: "local" });
  const fileWithFunctions = (functions) =>
    fileOf(
      { nodes: [call("f0", "x", "y")] },
      {
        functions: functions.map((nodes, i) => ({
          name: `f${i}`,
          domain: "local",
          inputs: ["a"],
          outputs: ["c"],
          nodes,
        })),
      },
    );

  test.each([
    ["fileBytes", 10, fileOf()],
    ["nodes", 1, fileOf({ nodes: [node("Relu", ["x"], ["z"]), node("Relu", ["z"], ["y"])] })],
    ["rank", 2, fileOf({ inputs: [value("x", [1, 1, 2])] })],
    ["tensorBytes", 7, fileWithWeight(weight("w", [1, 2]))],
  ])("%s can be lowered", async (name, bound, file) => {
    await makeModelDataFromONNX(file);
    const error = await refusal(file, { limits: { [name]: bound } });
    expect(error).toMatchObject({ code: "LimitExceeded", message: expect.stringContaining(`limits.${name}`) });
  });

  test("deep nesting is refused, and allowed by a higher limit", async () => {
    let graph = { nodes: [node("Relu", ["x"], ["y"])], outputs: [value("y")] };
    for (let i = 0; i < 40; i++)
      graph = { ...graph, nodes: [node("Nest", [], ["y"], { attributes: [graphAttribute("body", graph)] })] };
    expect((await refusal(fileOf(graph))).message).toContain("limits.nesting");
    expect((await makeModelDataFromONNX(fileOf(graph), { limits: { nesting: 50 } })).graph.allNodes()).toHaveLength(41);
  });

  test("functions that double at each level are refused before they expand", async () => {
    const levels = Array.from({ length: 30 }, (_, i) => [call(`f${i + 1}`, "a", "b"), call(`f${i + 1}`, "b", "c")]);
    expect((await refusal(fileWithFunctions(levels))).message).toContain("limits.functionExpansion");
  });

  test("a function that calls itself is refused", async () => {
    expect((await refusal(fileWithFunctions([[call("f0", "a", "c")]]))).message).toContain("calls itself");
  });

  test("a sparse tensor has no more values than elements", async () => {
    const indices = { dims: [1], dtype: 7, rawData: new Uint8Array(8) };
    const sparse = { values: { name: "w", dims: [1], dtype: FLOAT, rawData: new Uint8Array(4) }, indices, dims: [0] };
    expect((await refusal(fileOf({ sparseInitializers: [sparse] }))).message).toContain("it has 1 values");
  });

  test("a sparse tensor counts at its dense size", async () => {
    const sparse = { values: { name: "w", dims: [0], dtype: FLOAT }, dims: [2 ** 20, 2 ** 20] };
    expect((await refusal(fileOf({ sparseInitializers: [sparse] }))).message).toContain("limits.tensorBytes");
  });
});
