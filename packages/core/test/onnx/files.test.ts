import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, describe, expect, test } from "vitest";
import { makeModelDataFromONNX } from "../../src/node.ts";
import { errorOf } from "../support/operators.ts";
import { externalWeight, fileOf, fileWithWeight, rawFloats, weight, weightOf } from "./protos.ts";

let root: string;
let folder: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "sardonyx-files-"));
  folder = join(root, "model");
  mkdirSync(folder);
  return () => rmSync(root, { recursive: true });
});

function put(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}
const external = (location, offset = 0) => fileWithWeight(externalWeight("w", 2, { location, offset }));
const loadAll = async (source, options?) => {
  const data = await makeModelDataFromONNX(source, options);
  await data.loadWeights();
  return data;
};

describe("sources", () => {
  test("a path, a file URL, bytes, an ArrayBuffer and a Blob give the same model", async () => {
    const file = fileWithWeight(weight("w", [1, 2]));
    const path = put("a b.onnx", file);
    const inside = Buffer.concat([Buffer.of(0), file]).subarray(1);
    for (const source of [
      path,
      pathToFileURL(path),
      pathToFileURL(path).href,
      inside,
      file.slice().buffer,
      new Blob([file]),
    ]) {
      expect(weightOf(await makeModelDataFromONNX(source))).toEqual([1, 2]);
    }
  });

  test("a missing file, a folder and a bad file are named", async () => {
    expect(await errorOf(() => loadAll(join(folder, "gone.onnx")))).toMatchObject({
      code: "InvalidFilename",
      message: expect.stringMatching(/gone.onnx" does not exist/),
    });
    expect((await errorOf(() => loadAll(folder))).message).toContain("a folder");
    expect(await errorOf(() => loadAll(put("bad.onnx", "")))).toMatchObject({
      code: "ONNXParseError",
      message: expect.stringContaining("bad.onnx"),
    });
  });

  test("progress is reported, and a signal aborts", async () => {
    const path = put("m.onnx", fileOf());
    const reports = [];
    await loadAll(path, { onProgress: (progress) => reports.push(progress) });
    expect(reports).toEqual([{ file: path, loaded: fileOf().length, total: fileOf().length }]);
    expect((await errorOf(() => loadAll(path, { signal: AbortSignal.abort() }))).code).toBe("Aborted");
  });
});

describe("external data", () => {
  test("is not needed to inspect a model, and is named when missing or short", async () => {
    const data = await makeModelDataFromONNX(put("m.onnx", external("w.bin", 4)));
    expect(data.graph.weights[0].dims).toEqual([2]);
    expect((await errorOf(() => data.loadWeights())).message).toMatch(/w.bin" does not exist/);
    put("w.bin", rawFloats([0, 1]));
    expect((await errorOf(() => data.loadWeights())).message).toMatch(/w.bin" is too short.*8 bytes.*"w".*4 to 12/);
    put("w.bin", rawFloats([0, 1, 2]));
    expect(weightOf(data)).toEqual([1, 2]);
  });

  test("is supplied by name for a model given as bytes", async () => {
    const bytes = rawFloats([1, 2]);
    for (const given of [bytes, bytes.buffer, new Blob([bytes]), put("other.bin", bytes)]) {
      expect(weightOf(await loadAll(external("./w.bin"), { externalData: { "w.bin": given } }))).toEqual([1, 2]);
    }
    expect(weightOf(await loadAll(external("w.bin"), { externalData: new Map([["w.bin", bytes]]) }))).toEqual([1, 2]);
    expect((await errorOf(() => loadAll(external("constructor")))).message).toMatch(/"constructor".*externalData/);
  });

  test("cannot leave the folder by a path", async () => {
    const outside = join(root, "outside.bin");
    writeFileSync(outside, rawFloats([1, 2]));
    for (const location of [
      "../outside.bin",
      "a/../../outside.bin",
      "..\\outside.bin",
      outside,
      pathToFileURL(outside).href,
      "C:\\w.bin",
    ]) {
      const error = await errorOf(() => loadAll(put("m.onnx", external(location))));
      expect(error).toMatchObject({
        code: "InvalidFilename",
        message: expect.stringContaining("outside the model's folder"),
      });
    }
  });

  test("cannot leave the folder by a link", async () => {
    writeFileSync(join(root, "outside.bin"), rawFloats([1, 2]));
    symlinkSync(join(root, "outside.bin"), join(folder, "w.bin"));
    symlinkSync(root, join(folder, "up"));
    for (const location of ["w.bin", "up/outside.bin"]) {
      const data = await makeModelDataFromONNX(put("m.onnx", external(location)));
      expect(() => weightOf(data)).toThrow(/link that leads outside/);
    }
  });

  test("may be a link into the folder that the model's own link leads to", async () => {
    symlinkSync(put("blob1", external("w.bin")), join(root, "m.onnx"));
    symlinkSync(put("blob2", rawFloats([1, 2])), join(root, "w.bin"));
    expect(weightOf(await loadAll(join(root, "m.onnx")))).toEqual([1, 2]);
  });

  test("is refused once its file has been replaced", async () => {
    put("w.bin", rawFloats([1, 2]));
    const data = await loadAll(put("m.onnx", external("w.bin")));
    put("w.bin", rawFloats([3, 4, 5]));
    expect(() => weightOf(data)).toThrow(/has changed/);
  });
});

describe("save", () => {
  const many = Array.from({ length: 300 }, (_, i) => i);

  test("writes what toONNX gives, or moves large weights beside the file", async () => {
    const data = await makeModelDataFromONNX(fileWithWeight(weight("w", many)));
    await data.save(join(folder, "one.onnx"));
    await data.save(pathToFileURL(join(folder, "two.onnx")), { externalData: true });
    await data.save(join(folder, "three.onnx"), { externalData: "named.bin" });
    expect(readdirSync(folder).sort()).toEqual(["named.bin", "one.onnx", "three.onnx", "two.onnx", "two.onnx.data"]);
    expect(new Uint8Array(readFileSync(join(folder, "one.onnx")))).toEqual(data.toONNX());
    expect(statSync(join(folder, "two.onnx")).size).toBeLessThan(300);
    expect(weightOf(await loadAll(join(folder, "two.onnx")))).toEqual(many);
  });

  test("can replace the files that the model came from", async () => {
    put("m.onnx.data", rawFloats([-1, ...many]));
    const path = put(
      "m.onnx",
      fileWithWeight(externalWeight("w", many.length, { location: "m.onnx.data", offset: 4 })),
    );
    const data = await loadAll(path);
    await data.save(path, { externalData: true });
    expect([weightOf(data), weightOf(await loadAll(path))]).toEqual([many, many]);
  });

  test("leaves the old file and nothing else when it fails", async () => {
    const data = await makeModelDataFromONNX(fileWithWeight(weight("w", many)));
    const path = put("m.onnx", "old");
    mkdirSync(join(folder, "m.onnx.data"));
    for (const externalData of [true, "../w.bin", "m.onnx"]) {
      expect((await errorOf(() => data.save(path, { externalData }))).code).toBe("InvalidFilename");
    }
    expect((await errorOf(() => data.save(join(folder, "no", "m.onnx")))).code).toBe("InvalidFilename");
    expect([readFileSync(path, "utf8"), readdirSync(folder).sort()]).toEqual(["old", ["m.onnx", "m.onnx.data"]]);
  });
});

test("bytes whose buffer was transferred are refused by name", async () => {
  const bytes = new Uint8Array(8);
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  for (const source of [bytes, bytes.buffer])
    await expect(makeModelDataFromONNX(source)).rejects.toMatchObject({
      code: "StdError",
      message: expect.stringContaining("is detached"),
    });
});
