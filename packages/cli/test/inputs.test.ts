import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import wavefile from "wavefile";
import { echo, file, json, modelFile } from "./support.ts";

const read = async (model, ...args) => (await json("run", model, ...args)).outputs.y;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("a table", () => {
  const model = echo("float32", ["rows", 2]);

  test.each([
    ["clean", "length,width\n1.5,2\n3,-4.25\n"],
    ["without a header", "1.5,2\n3,-4.25"],
    ["with semicolons and decimal commas", "length;width\n1,5;2\n3;-4,25\n"],
    ["with a byte-order mark and CRLF", "\ufefflength,width\r\n1.5,2\r\n3,-4.25\r\n"],
    ["with a title and blank rows", "Flowers of 2024\n\nlength,width\n1.5,2\n,\n3,-4.25\n\n"],
    ["with tabs, in UTF-16", utf16("length\twidth\n1.5\t2\n3\t-4.25\n")],
    ["with quoted decimal commas", 'length,width\n"1,5",2\n3,"-4,25"\n'],
  ])("is read %s", async (_, content) => {
    expect(await read(model, file("table.csv", content))).toMatchObject({ dims: [2, 2], data: [1.5, 2, 3, -4.25] });
  });

  test("has its columns found in any case and order", async () => {
    const path = file("table.csv", "Name,PETAL WIDTH,Petal Length\nrose,2,1.5\n");
    expect((await read(model, path, "--columns", "petal_length,petal_width")).data).toEqual([1.5, 2]);
  });

  test.each([
    ["a,b\n1,2\n3,x\n", /[Ll]ine 3.*"x"/],
    ["a,b\n1,2\n3,\n", /[Ll]ine 3.*empty/],
    ["a,b\n1,2\n3,4,5\n6,7\n", /[Ll]ine 3/],
    ["a,b\n", /no row|No row/],
  ])("such as %j is refused with the place", async (content, cause) => {
    expect((await json("run", model, file("table.csv", content))).error.message).toMatch(cause);
  });
});

test.each([
  "[[1.5, 2]]",
  '\ufeff{"x": [[1.5, 2]]}\r\n',
  '{"dims": [1, 2], "data": [1.5, 2]}',
  "// a comment\n[[1.5, 2,],]",
])("the JSON %j is read", async (content) => {
  expect((await read(echo("float32", ["rows", 2]), file("input.json", content))).data).toEqual([1.5, 2]);
});

test.each([
  ["labels.txt", "cat\ndog, small\nfox\n"],
  ["labels.txt", "\ufeffcat\r\ndog, small\r\nfox\r\n\r\n"],
  ["labels.csv", 'Index;Label\n1;cat\n2;"dog, small"\n3;fox\n'],
  ["labels.json", '["cat", "dog, small", "fox"]'],
  ["config.json", '{"id2label": {"0": "cat", "1": "dog, small", "2": "fox"}}'],
])("labels are read from %s as %j", async (name, content) => {
  const { top } = await json("run", echo("float32", [1, 3]), "x=0.1,0.7,0.2", "--labels", file(name, content));
  expect(top.y[0].map(({ label }) => label)).toEqual(["dog, small", "fox", "cat"]);
});

describe("a picture", () => {
  const orange = { width: 8, height: 8, data: Buffer.from(Array(64).fill([255, 128, 0, 255]).flat()) };
  const png = file("orange.png", PNG.sync.write(Object.assign(new PNG(orange), orange)));

  test("takes the input's size and layout, and the given normalisation", async () => {
    expect((await read(echo("uint8", [1, 2, 2, 3]), png)).data).toEqual(Array(4).fill([255, 128, 0]).flat());
    const options = ["--scale", "1", "--mean", "0,28,55", "--std", "100", "--channels", "BGR"];
    expect((await read(echo("float32", [1, 3, 1, 1]), png, ...options)).data).toEqual([0, 1, 2]);
  });

  test("may be a JPEG", async () => {
    const { data } = await read(echo("float32", [1, 3, 1, 1]), file("orange.jpg", jpeg.encode(orange, 100).data));
    expect(data).toEqual([1, 0.5, 0].map((value) => expect.closeTo(value, 1)));
  });
});

test("sound is cut into frames, which pass their state on", async () => {
  const wave = new wavefile.WaveFile();
  wave.fromScratch(1, 8000, "16", [16384, -8192, 8192, 8192]);
  const model = modelFile("sum.onnx", {
    inputs: { x: ["float32", [1, 2]], total: ["float32", [1, 2]] },
    nodes: ["next = Add(x, total)", "y = Identity(next)"],
    outputs: ["y", "next"],
  });
  const { data } = await read(model, file("sound.wav", wave.toBuffer()), "--state", "total=next");
  expect(data).toEqual([0.5, -0.25, 0.75, 0].map((value) => expect.closeTo(value, 3)));
});
