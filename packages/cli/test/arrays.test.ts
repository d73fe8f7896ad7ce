import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { echo, file, json, pathOf, read } from "./support.ts";

function npy(type, shape, hex, order = "False") {
  const header = `{'descr': ${type}, 'fortran_order': ${order}, 'shape': ${shape}, }`.padEnd(117);
  return file(
    "array.npy",
    Buffer.concat([Buffer.from(`\x93NUMPY\x01\0v\0${header}\n`, "latin1"), Buffer.from(hex, "hex")]),
  );
}

test.each([
  ["f2", ["3e00", "c000"], [1.5, -2]],
  ["f4", ["3fc00000", "c0000000"], [1.5, -2]],
  ["f8", ["3ff8000000000000", "c000000000000000"], [1.5, -2]],
  ["i2", ["0102", "fffe"], [258, -2]],
  ["u4", ["00000102", "80000000"], [258, 2 ** 31]],
  ["i8", ["0000000000000102", "fffffffffffffffe"], [258, -2]],
  ["b1", ["01", "00"], [1, 0]],
])("an array of %s is read in both byte orders", async (code, words, data) => {
  const model = echo("float64", [2]);
  const reversed = words.map((word) => Buffer.from(word, "hex").reverse().toString("hex"));
  expect((await read(model, npy(`'>${code}'`, "(2,)", words.join("")))).data).toEqual(data);
  expect((await read(model, npy(`'<${code}'`, "(2,)", reversed.join("")))).data).toEqual(data);
});

test("an array in Fortran's order is read by rows", async () => {
  const { data } = await read(echo("uint8", [2, 3]), npy("'|u1'", "(2, 3)", "010402050306", "True"));
  expect(data).toEqual([1, 2, 3, 4, 5, 6]);
});

test("an array of strings is read", async () => {
  const path = npy("'<U2'", "(2,)", "00f60100e90000006100000000000000");
  expect((await read(echo("string", [2]), path)).data).toEqual(["😀é", "a"]);
});

test.each([
  ["'<f4'", "takes 8 bytes, but 4 follow"],
  ["'|O'", "Python objects"],
  ["[('a', '<i2')]", "named fields"],
])("an array of %s that cannot be read says why", async (type, cause) => {
  await expect(read(echo("float32", [2]), npy(type, "(2,)", "00000000"))).rejects.toThrow(cause);
});

test.each([
  ["float16", [2], "<f2", "(2,)"],
  ["bfloat16", [2], "<f4", "(2,)"],
  ["int4", [1, 2], "<i1", "(1, 2,)"],
  ["uint64", [2], "<u8", "(2,)"],
])("%s is saved as NumPy reads it", async (dtype, dims, type, shape) => {
  const [model, path] = [echo(dtype, dims), pathOf("saved.npy")];
  await json("run", model, "x=3,7", "--backend", "reference", "--save", path);
  expect(readFileSync(path, "latin1")).toContain(`{'descr': '${type}', 'fortran_order': False, 'shape': ${shape}}`);
  expect((await read(echo("float32", dims), path)).data).toEqual([3, 7]);
});
