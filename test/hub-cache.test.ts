import "@sardonyx/backend-cpu-native";
import "@sardonyx/backend-jit";
import "@sardonyx/backend-wasm";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { loadModel } from "@sardonyx/core";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { externalWeight, fileOf, node, rawFloats, value } from "../packages/core/test/onnx/protos.ts";

// Large enough to reach an engine as a file.
const LENGTH = 1024;
const filled = (number) => rawFloats(new Array(LENGTH).fill(number));
const FILES = {
  "model.onnx": fileOf({
    inputs: [value("x", [LENGTH])],
    outputs: [value("y", [LENGTH])],
    initializers: ["a", "b"].map((name) => externalWeight(name, LENGTH, { location: `${name}.bin` })),
    nodes: [node("Mul", ["x", "a"], ["product"]), node("Add", ["product", "b"], ["y"])],
  }),
  "a.bin": filled(3),
  "b.bin": filled(5),
};

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "sardonyx-hub-"));
  return () => rmSync(root, { recursive: true });
});

function made(path) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  return join(root, path);
}

function link(from, to) {
  rmSync(made(from), { force: true });
  symlinkSync(relative(dirname(from), to), made(from));
}

const REPOSITORY = "hub/models--owner--name";
const SNAPSHOT = `${REPOSITORY}/snapshots/0123abcd/onnx`;

/** Lays the files out as huggingface_hub does. Those in `shared` go to the store that all repositories share. */
function cache(shared) {
  for (const [name, bytes] of Object.entries(FILES)) {
    const hash = createHash("sha256").update(bytes).digest("hex");
    const own = `${REPOSITORY}/blobs/${hash}`;
    const stored = shared.includes(name) ? `hub/blobs/${hash.slice(0, 2)}/${hash}` : own;
    writeFileSync(made(stored), bytes);
    if (stored !== own) link(own, stored);
    link(`${SNAPSHOT}/${name}`, own);
  }
  return join(root, SNAPSHOT, "model.onnx");
}

async function answerOf(path, options = {}) {
  const model = await loadModel(path, { backend: "reference", ...options });
  onTestFinished(() => model.dispose());
  return [...new Set((await model.infer({ x: new Float32Array(LENGTH).fill(2) })).y.data)];
}

describe.each([
  ["no file", []],
  ["every file", Object.keys(FILES)],
  ["the weights", ["a.bin", "b.bin"]],
  ["the model and some weights", ["model.onnx", "b.bin"]],
])("a cache that shares %s among repositories", (_, shared) => {
  test.each(["reference", "jit", "cpu-native", "wasm"])("loads on %s", async (backend) => {
    expect(await answerOf(cache(shared), { backend })).toEqual([11]);
  });
});

test("a worker finds weights in several of the cache's folders", async () => {
  expect(await answerOf(cache(Object.keys(FILES)), { backend: "cpu-native", worker: true })).toEqual([11]);
});

test("links to a cache's files load from a folder of the user's", async () => {
  cache(Object.keys(FILES));
  for (const name of Object.keys(FILES)) link(`project/${name}`, `${SNAPSHOT}/${name}`);
  expect(await answerOf(join(root, "project/model.onnx"))).toEqual([11]);
});

describe("a link is refused", () => {
  const OUTSIDE = /link that leads outside/;

  test.each(["private.bin", "hub/token", "hub/models--owner--other/blobs/ab"])("from a cache to %s", async (path) => {
    const model = cache(Object.keys(FILES));
    writeFileSync(made(path), filled(7));
    link(`${REPOSITORY}/blobs/ab`, path);
    link(`${SNAPSHOT}/b.bin`, `${REPOSITORY}/blobs/ab`);
    await expect(answerOf(model)).rejects.toThrow(OUTSIDE);
  });

  test("through a store that is itself a link", async () => {
    const model = cache(["b.bin"]);
    renameSync(join(root, "hub/blobs"), join(root, "private"));
    link("hub/blobs", "private");
    await expect(answerOf(model)).rejects.toThrow(OUTSIDE);
  });

  test("from an ordinary folder into a cache", async () => {
    cache(Object.keys(FILES));
    writeFileSync(made("project/model.onnx"), FILES["model.onnx"]);
    for (const name of ["a.bin", "b.bin"]) link(`project/${name}`, `${SNAPSHOT}/${name}`);
    await expect(answerOf(join(root, "project/model.onnx"))).rejects.toThrow(OUTSIDE);
  });
});
