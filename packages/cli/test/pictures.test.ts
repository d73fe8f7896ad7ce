import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { echo, file, read } from "./support.ts";

const model = echo("uint8", [1, "height", "width", 3]);
const bytesOf = (name) => readFileSync(new URL(`pictures/${name}`, import.meta.url));

// Each picture is two rows of three blocks of one colour, which are 8 pixels wide.
const COLOURS = { r: [255, 0, 0], g: [0, 255, 0], b: [0, 0, 255], w: [255, 255, 255], o: [255, 128, 0], k: [0, 0, 0] };
const UPRIGHT = "rgb wok";

async function blocksOf(name, bytes = bytesOf(name)) {
  const { dims, data } = await read(model, file(name, bytes));
  const middles = (size) => Array.from({ length: size / 8 }, (_, i) => 8 * i + 4);
  const letterAt = (x, y) =>
    Object.keys(COLOURS).find((letter) =>
      COLOURS[letter].every((value, channel) => Math.abs(value - data[3 * (y * dims[2] + x) + channel]) <= 3),
    ) ?? "?";
  const rowAt = (y) => middles(dims[2]).map((x) => letterAt(x, y));
  return middles(dims[1])
    .map((y) => rowAt(y).join(""))
    .join(" ");
}

test.each([
  "colour-key.png",
  "palette.png",
  "linear.png",
  "progressive.jpg",
  "stored-as-rgb.jpg",
  "cmyk.jpg",
  "lossy.webp",
  "animated.gif",
  "packed.tif",
  "palette.bmp",
])("%s has its colours", async (name) => {
  expect(await blocksOf(name)).toBe(UPRIGHT);
});

function withOrientation(name, orientation) {
  const bytes = bytesOf(name);
  bytes[bytes.indexOf("01120003000000010001", "hex") + 9] = orientation;
  if (name.endsWith(".png")) {
    const start = bytes.indexOf("eXIf");
    const end = start + 4 + bytes.readUInt32BE(start - 4);
    // gzip ends in the checksum that PNG uses, and a length.
    bytes.writeUInt32BE(gzipSync(bytes.subarray(start, end)).subarray(-8).readUInt32LE(), end);
  }
  return bytes;
}

describe.each(["exif.png", "exif.jpg", "exif.webp"])("%s", (name) => {
  test("is turned by each orientation", async () => {
    const turned = ["rgb wok", "bgr kow", "kow bgr", "wok rgb", "rw go bk", "wr og kb", "kb og wr", "bk go rw"];
    for (const [i, blocks] of turned.entries()) expect(await blocksOf(name, withOrientation(name, i + 1))).toBe(blocks);
  });

  test("may have bytes after its end, and the wrong extension", async () => {
    expect(await blocksOf("picture.jpeg", Buffer.concat([bytesOf(name), Buffer.from("\n")]))).toBe(UPRIGHT);
  });

  test("is refused when it is cut short", async () => {
    await expect(blocksOf(name, bytesOf(name).subarray(0, -40))).rejects.toThrow("cut short");
  });
});

test.each(["<html>Not found</html>", "P1 1 1 0\n"])("%j is refused as no known picture", async (content) => {
  await expect(read(model, file("picture.png", content))).rejects.toThrow("is not PNG, JPEG, WebP");
});

test("a picture takes the input's size and layout, and the given normalisation", async () => {
  const path = file("picture.png", bytesOf("colour-key.png"));
  const { data } = await read(echo("uint8", [1, 16, 24, 4]), path);
  expect([data.slice(0, 4), data.slice(4 * 24 * 8).slice(0, 4)]).toEqual([
    [255, 0, 0, 255],
    [255, 255, 255, 0],
  ]);
  const options = ["--scale", "1", "--mean", "0,100,55", "--std", "100", "--channels", "BGR"];
  const planes = await read(echo("float32", [1, 3, 8, 12]), path, ...options);
  expect([0, 1, 2].map((channel) => planes.data[channel * 8 * 12])).toEqual([0, -1, 2]);
});
