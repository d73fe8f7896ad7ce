import { Random } from "@sardonyx/conformance";
import { Constant, range, tensorOf } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { byteWeightsOf } from "../src/layout/byte-weights.ts";

const random = new Random("byte weights");
const DEPTH = 200;
const constant = (dtype, dims, values) => ({ constant: Constant.fromTensor(tensorOf(dtype, dims, values)) });

describe.each(["saturating", "unsigned"])("for a %s product, the rows add up to the weights", (byteProduct) => {
  test.each([
    ["int8", 8, [0]],
    ["int8", 7, [-3]],
    ["int8", 4, [-60, 60, 1, -1]],
    ["uint8", 12, [128]],
    ["uint8", 4, [64, 190, 127, 129]],
  ])("of %s, in %i columns with the zero points %j", (dtype, columns, zeros) => {
    const [least, most] = dtype === "int8" ? [-128, 127] : [0, 255];
    const zeroAt = (i) => zeros[(i % columns) % zeros.length];
    // Pairs of up to 128 fit, and a few weights go beyond that.
    const values = range(DEPTH * columns).map((i) =>
      i % 97 === 0 ? [least, most][i % 2] : zeroAt(i) + [-64, 64, random.int(-64, 64)][random.int(0, 2)],
    );
    const operands = [constant(dtype, [DEPTH, columns], values), constant(dtype, [zeros.length], zeros)];
    const { rows, extras, columnSums } = byteWeightsOf({ byteProduct }, ...operands);
    const { data } = rows.tensor;

    const restored = range(DEPTH * columns).map((i) => data[i] + zeroAt(i));
    for (const [extra, position] of extras.entries())
      for (const column of range(columns))
        restored[position * columns + column] += data[(DEPTH + extra) * columns + column];
    expect(restored).toEqual(values);
    const sumOf = (column) =>
      range(DEPTH).reduce((sum, row) => sum + values[row * columns + column] - zeroAt(column), 0);
    expect([...columnSums.tensor.data]).toEqual(range(columns).map(sumOf));
    const saturates = (i) => Math.floor(i / columns) % 2 === 1 && Math.abs(data[i] + data[i - columns]) > 128;
    if (byteProduct === "saturating") expect(range(data.length).filter(saturates)).toEqual([]);
  });
});
