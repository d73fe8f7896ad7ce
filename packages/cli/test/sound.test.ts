import { expect, test } from "vitest";
import { echo, file, modelFile, read } from "./support.ts";

const model = echo("float32", ["samples"]);

function words(bytes, ...values) {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [i, value] of values.entries()) buffer.writeUIntLE(value, i * bytes, bytes);
  return buffer;
}

function chunk(name, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), words(4, body.length), body, Buffer.alloc(body.length % 2)]);
}

function wav({ format, bits, channels = 1, isExtensible = false }, hex) {
  const block = channels * Math.ceil(bits / 8);
  const extension = isExtensible ? [words(2, 22, bits), words(4, 0, format, 0x100000, 0xaa000080, 0x719b3800)] : [];
  const head = [
    words(2, isExtensible ? 0xfffe : format, channels),
    words(4, 8000, 8000 * block),
    words(2, block, bits),
  ];
  const chunks = [
    chunk("fmt ", ...head, ...extension),
    chunk("data", Buffer.from(hex, "hex")),
    chunk("note", words(4, 9)),
  ];
  return file("sound.wav", chunk("RIFF", Buffer.from("WAVE"), ...chunks));
}

test.each([
  ["8 bits", 1, 8, "c06080", [0.5, -0.25, 0]],
  ["12 bits", 1, 12, "004000e0", [0.5, -0.25]],
  ["16 bits", 1, 16, "004000e0", [0.5, -0.25]],
  ["20 bits", 1, 20, "0000400000e0", [0.5, -0.25]],
  ["24 bits", 1, 24, "0000400000e0000080", [0.5, -0.25, -1]],
  ["32 bits", 1, 32, "00000040000000e0", [0.5, -0.25]],
  ["floats", 3, 32, "0000003f000080be", [0.5, -0.25]],
  ["doubles", 3, 64, "000000000000e03f000000000000d0bf", [0.5, -0.25]],
  ["A-law", 6, 8, "aa2ad5", [32256, -32256, 8].map((value) => value / 32768)],
  ["µ-law", 7, 8, "8000ff", [32124, -32124, 0].map((value) => value / 32768)],
])("sound of %s is read, with either header", async (_, format, bits, hex, samples) => {
  for (const isExtensible of [false, true]) {
    const { data } = await read(model, wav({ format, bits, isExtensible }, hex));
    expect(data.map(Math.fround)).toEqual(samples);
  }
});

test("channels are averaged", async () => {
  expect((await read(model, wav({ format: 1, bits: 8, channels: 2 }, "c0600000"))).data).toEqual([0.125, -1]);
});

test.each([3000, 4000, 11025, 16000])(
  "sound at %i Hz keeps its pitch and timing, and gains no false tone",
  async (rate) => {
    const tone = (hertz, time) => 0.4 * Math.sin(2 * Math.PI * hertz * time);
    const tooHigh = rate < 8000 ? 2500 : 0;
    const samples = new Float32Array(800).map((_, i) => tone(1000, i / 8000) + tone(tooHigh, i / 8000));
    const path = wav({ format: 3, bits: 32 }, Buffer.from(samples.buffer).toString("hex"));
    const { data } = await read(model, path, "--sample-rate", String(rate));
    expect(data).toHaveLength(Math.ceil(rate / 10));
    const errors = data.map((sample, i) => Math.abs(sample - tone(1000, i / rate)));
    expect(Math.max(...errors.slice(80, -80))).toBeLessThan(1e-3);
  },
);

test("compressed sound is refused with what to do", async () => {
  await expect(read(model, wav({ format: 17, bits: 4 }, "0000"))).rejects.toThrow(/compressed.*PCM/);
});

test("sound is cut into frames, which pass their state on", async () => {
  const sum = modelFile("sum.onnx", {
    inputs: { x: ["float32", [1, 2]], total: ["float32", [1, 2]] },
    nodes: ["next = Add(x, total)", "y = Identity(next)"],
    outputs: ["y", "next"],
  });
  const { data } = await read(sum, wav({ format: 1, bits: 16 }, "004000e000200020"), "--state", "total=next");
  expect(data).toEqual([0.5, -0.25, 0.75, 0]);
});

test("a pattern names state that starts empty", async () => {
  const cache = modelFile("cache.onnx", {
    inputs: { x: ["float32", [1, 2]], "past.0": ["float32", [1, "past"]] },
    nodes: [["present.0 = Concat(past.0, x)", { axis: 1 }], "y = ReduceSum(present.0)"],
    outputs: ["y", "present.0"],
  });
  const sound = wav({ format: 1, bits: 16 }, "004000e000200020");
  expect((await read(cache, sound, "--state", "past.*=present.*")).data).toEqual([0.25, 0.75]);
  await expect(read(cache, sound, "--state", "old.*=present.*")).rejects.toThrow(/matches no input/);
});
