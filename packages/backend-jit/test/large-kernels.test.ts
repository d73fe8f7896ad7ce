// Sizes that random cases do not reach: those at which blocking and packing begin.
import { tensorOf } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { convolution, expectLikeReference, FINE_JIT, sketchModel, stagesOf, VARIANTS } from "./support.ts";

describe.each(VARIANTS)("with %j", (config) => {
  test.each([
    [1, 1, 1],
    [1, 1031, 67],
    [67, 1, 131],
    [37, 1543, 29],
    [131, 259, 517],
  ])("a product of %i × %i × %i", async (rows, depth, columns) => {
    for (const operand of ["weight", "input"]) {
      const build = (s) => ({
        y: s.op("MatMul", [s.input("float32", [rows, depth]), s[operand]("float32", [depth, columns])]),
      });
      await expectLikeReference(sketchModel(build), { config });
    }
  });

  test.each([
    [4, 32, 96, 19, true],
    [4, 16, 40, 8, false],
    [8, 32, 70, 33, true],
    [2, 64, 128, 5, false],
  ])("MatMulNBits of %i bits in blocks of %i, %i × %i", async (bits, blockSize, K, N, hasZeros) => {
    const blocks = Math.ceil(K / blockSize);
    for (const rows of [1, 7]) {
      const model = sketchModel((s) => {
        const inputs = [
          s.input("float32", [rows, K]),
          s.weight("uint8", [N, blocks, (blockSize * bits) / 8], [0, 255]),
          s.weight("float32", [N * blocks], [0.01, 0.1]),
          hasZeros ? s.weight("uint8", [N * Math.ceil((blocks * bits) / 8)], [0, 255]) : undefined,
        ];
        return { y: s.op("com.microsoft.MatMulNBits", inputs, { K, N, bits, block_size: blockSize }) };
      });
      await expectLikeReference(model, { config });
    }
  });
});

const arenaBytes = async (model, options?) => Number(/\d+/.exec((await stagesOf(model, options)).memory)[0]);

test("attention never holds its whole score matrix", async () => {
  const length = 512;
  const model = sketchModel((s) => {
    const [q, k, v] = [0, 1, 2].map(() => s.input("float32", [1, 2, length, 8]));
    const scores = s.op("MatMul", [q, s.op("Transpose", [k], { perm: [0, 1, 3, 2] })]);
    return { y: s.op("MatMul", [s.op("Softmax", [scores]), v]) };
  });
  await expectLikeReference(model);
  expect(await arenaBytes(model)).toBeLessThan((2 * length * length * 4) / 4);
});

test("an inverted residual block is right in bands, on one thread and on three", async () => {
  const model = sketchModel((s) => {
    const x = s.input("float32", [1, 8, 29, 23]);
    const wide = s.op("Relu", [convolution(s, x, 40, 1)]);
    const mixed = s.op("Conv", [wide, s.weight("float32", [40, 1, 3, 3])], { group: 40, pads: [1, 1, 1, 1] });
    return { y: s.op("Add", [x, convolution(s, s.op("Relu", [mixed]), 8, 1)]) };
  });
  for (const threads of [1, 3])
    await (await expectLikeReference(model, { backend: FINE_JIT, config: { threads } })).dispose();
});

test("threads that share a product's columns write nothing past a last panel that is not full", async () => {
  const model = sketchModel((s) => ({ y: s.op("MatMul", [s.input("float32", [3, 8]), s.weight("float32", [8, 93])]) }));
  await (await expectLikeReference(model, { backend: FINE_JIT, config: { threads: 3 } })).dispose();
});

test("a right operand that repeats along the depth is packed once", async () => {
  const depth = 200_000;
  const model = sketchModel((s) => {
    const repeated = s.op("Expand", [s.input("float32", [1, 14]), s.constant(tensorOf("int64", [2], [depth, 14]))]);
    return { y: s.op("MatMul", [s.input("float32", [12, depth]), repeated]) };
  });
  await expectLikeReference(model);
  expect(await arenaBytes(model)).toBeLessThan(12 * depth * 4 + 1e6);
});
