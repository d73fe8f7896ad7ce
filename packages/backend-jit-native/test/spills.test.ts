// Code is only written here, and never run, so every instruction set is checked on any processor.
import { withOpenDims } from "@sardonyx/conformance";
import { loadModel, registerBackend } from "@sardonyx/core";
import { buildExecutable } from "@sardonyx/host";
import { describe, expect, test } from "vitest";
import { convolution, sketchModel } from "../../compiler/test/support.ts";
import { nativeBackend } from "../src/backend.ts";
import { writeImage } from "../src/code/image.ts";
import { isMemory } from "../src/code/instructions.ts";
import { printAssembly } from "../src/code/print.ts";
import { INSTRUCTION_SETS } from "../src/system/processor.ts";
import { targetFor } from "../src/targets.ts";

registerBackend({
  ...nativeBackend,
  name: "writer",
  availability: async () => ({ ok: true }),
  compile(graph, config, context) {
    const { target, observe } = context.resources;
    async function load(entry, addresses) {
      writeImage(entry, { architecture: target.architecture, addresses, functionAt: () => 0n, observe });
      return { bands: [] };
    }
    const loader = { poolBytes: 0, load };
    return buildExecutable(graph, context, { ...config, backend: "writer", threads: 1, target, loader });
  },
});

/** The loops of a routine that hold no other. */
function innerLoops(lines) {
  const spans = lines.flatMap((line, end) => {
    const start = line.operands?.some(({ name }) => name === "loop") ? lines.indexOf(line.operands.at(-1)) : -1;
    return start < 0 ? [] : [[start, end]];
  });
  return spans
    .filter(([start, end]) => !spans.some(([other]) => other > start && other < end))
    .map(([start, end]) => lines.slice(start, end + 1));
}

const floats = (s, ...dims) => s.input("float32", dims);
const product = (rows, operand) => (s) =>
  s.op("Relu", [s.op("MatMul", [floats(s, rows, 384), s[operand]("float32", [384, 200])])]);
const integers = (rows, range) => (s) =>
  s.op("MatMulInteger", [s.input("uint8", [rows, 384]), s.weight("int8", [384, 200], range)]);
const blocks = (rows, accuracy_level, hasZeros) => (s) => {
  const zeros = hasZeros ? s.weight("uint8", [128, 8], [0, 255]) : undefined;
  const weights = [s.weight("uint8", [128, 16, 16], [0, 255]), s.weight("float32", [128, 16]), zeros];
  const attributes = { K: 512, N: 128, bits: 4, block_size: 32, accuracy_level };
  return s.op("com.microsoft.MatMulNBits", [floats(s, rows, 512), ...weights], attributes);
};
/** After a pointwise convolution, channels lie last, as they do within a network. */
const planes = (s) => convolution(s, floats(s, 1, 8, 28, 28), 96, 1);
const depthwise = (size, stride) => (s) =>
  s.op("Conv", [planes(s), s.weight("float32", [96, 1, size, size])], { group: 96, strides: [stride, stride] });

const MODELS = [
  ["a product with weights", /^product/, product(67, "weight")],
  ["a product of two inputs", /^product/, product(67, "input")],
  ["a product of one row", /^product/, product(1, "weight")],
  ["a product of any number of rows", /^product/, product(67, "weight"), [67]],
  ["a convolution", /^product/, (s) => convolution(s, planes(s), 64, 3, { strides: [2, 2] })],
  ["Winograd's convolution", /^product/, (s) => convolution(s, planes(s), 64)],
  ["a product of bytes", /^product/, integers(67, [-60, 60])],
  ["a product of one row of bytes", /^product/, integers(1, [-60, 60])],
  ["a product of bytes with large weights", /^product/, integers(67, [-128, 127])],
  ["4-bit blocks by floats", /^panel/, blocks(1, 0, false)],
  ["4-bit blocks by bytes", /^panel/, blocks(1, 4, false)],
  ["4-bit blocks with zero points by bytes", /^panel/, blocks(1, 4, true)],
  ["4-bit blocks by any number of rows", /^(panel|product)/, blocks(13, 4, false), [13]],
  ["a depthwise window of 3", /^window/, depthwise(3, 1)],
  ["a depthwise window of 5, with a stride", /^window/, depthwise(5, 2)],
  ["a depthwise window of 7", /^window/, depthwise(7, 1)],
  ["a pool", /^window/, (s) => s.op("MaxPool", [planes(s)], { kernel_shape: [3, 3], strides: [2, 2] })],
].map(([title, kernel, build, open]) => {
  const { data } = sketchModel((s) => ({ y: build(s) }));
  return [title, kernel, open ? withOpenDims(data, open, false) : data];
});

/** The inner loops of the kernels that match, as assembly, if they touch the stack. */
async function spillsIn(data, kernel, target) {
  // What has an index too is a row of the matrix unit's sums.
  const isOnStack = (operand) =>
    isMemory(operand) && operand.base === target.architecture.stackPointer && !operand.index;
  const calls = ({ operands = [] }) => operands.some(({ name }) => /\d$/.test(name));
  const loops = [];
  const observe = (lines) => kernel.test(lines[0].name) && loops.push(...innerLoops(lines));
  await loadModel(data, { backend: "writer", resources: { target, observe } });
  // A loop around a call to a tile is not an inner one.
  const inner = loops.filter((loop) => !loop.some(calls));
  expect(inner).not.toEqual([]);
  return inner.filter((loop) => loop.some(({ operands }) => operands?.some(isOnStack))).map(printAssembly);
}

describe.each(INSTRUCTION_SETS)("with %s, no inner loop spills in", (set) => {
  test.each(MODELS)("%s", async (_, kernel, data) => {
    expect(await spillsIn(data, kernel, targetFor(set, 2 ** 20, "linux"))).toEqual([]);
  });
});

test("tiles that are planned for more registers than there are do spill", async () => {
  const [[, kernel, data]] = MODELS;
  expect(await spillsIn(data, kernel, { ...targetFor("avx2", 2 ** 20, "linux"), vectorRegisters: 32 })).not.toEqual([]);
});
