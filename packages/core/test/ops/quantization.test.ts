import { describe } from "vitest";

import { dtypeInfo, tensorOf } from "../../src/tensor/index.ts";
import { counting, itComputes, itRefuses, vector } from "../support/operator-tables.ts";
import { floats } from "../support/operators.ts";

const bytes = (dims, values) => tensorOf("uint8", dims, values);
const scale = (value) => floats([], [value]);
const zero = (value) => bytes([], [value]);

describe("quantization", () => {
  itComputes([
    [
      "rounds to even and saturates",
      "QuantizeLinear",
      [vector(1, 3, 1000, -1000, NaN), scale(2), zero(1)],
      {},
      bytes([5], [1, 3, 255, 0, 0]),
    ],
    [
      "quantizes each channel",
      "QuantizeLinear",
      [counting(2, 2), vector(1, 0.5)],
      { axis: 0 },
      bytes([2, 2], [1, 2, 6, 8]),
    ],
    [
      "saturates at 4 bits",
      "QuantizeLinear",
      [vector(-20, 20), scale(1)],
      { output_dtype: dtypeInfo.int4.code },
      tensorOf("int4", [2], [-8, 7]),
    ],
    [
      "quantizes to 8-bit floats",
      "QuantizeLinear",
      [vector(17, 1e6), scale(1), tensorOf("float8e4m3fn", [], [0])],
      {},
      tensorOf("float8e4m3fn", [2], [16, 448]),
    ],
    [
      "dequantizes blocks, the last one short",
      "DequantizeLinear",
      [bytes([2, 3], [1, 2, 3, 4, 5, 6]), counting(2, 2), bytes([2, 2], [0, 1, 0, 1])],
      { block_size: 2 },
      floats([2, 3], [1, 2, 4, 12, 15, 20]),
    ],
    ["finds a range", "DynamicQuantizeLinear", [vector(-10, 0, 500)], {}, [bytes([3], [0, 5, 255]), scale(2), zero(5)]],
    ["gives zeros the scale 1", "DynamicQuantizeLinear", [vector(0)], {}, [bytes([1], [0]), scale(1), zero(0)]],
    [
      "subtracts zero points by row and column",
      "MatMulInteger",
      [bytes([2, 1], [5, 5]), bytes([1, 2], [9, 9]), bytes([2], [1, 2]), bytes([2], [0, 10])],
      {},
      tensorOf("int32", [2, 2], [36, -4, 27, -3]),
    ],
    [
      "does not saturate products",
      "MatMulInteger",
      [bytes([2], [255, 255]), tensorOf("int8", [2], [127, 127])],
      {},
      tensorOf("int32", [], [64770]),
    ],
    [
      "scales each column",
      "QLinearMatMul",
      [
        bytes([2], [3, 4]),
        scale(0.5),
        zero(1),
        bytes([2, 2], [2, 2, 2, 2]),
        vector(1, 2),
        bytes([2], [0, 0]),
        scale(1),
        zero(100),
      ],
      {},
      bytes([2], [105, 110]),
    ],
    [
      "pads with the zero point",
      "ConvInteger",
      [bytes([1, 1, 2], [5, 6]), bytes([1, 1, 2], [1, 2]), zero(4)],
      { pads: [1, 0] },
      tensorOf("int32", [1, 1, 2], [2, 5]),
    ],
    [
      "scales each filter after its bias",
      "QLinearConv",
      [
        bytes([1, 1, 1], [5]),
        scale(1),
        zero(1),
        bytes([2, 1, 1], [3, 3]),
        vector(1, 0.5),
        bytes([2], [0, 1]),
        scale(2),
        zero(10),
        tensorOf("int32", [2], [2, 4]),
      ],
      {},
      bytes([1, 2, 1], [17, 13]),
    ],
  ]);

  itRefuses([
    [
      "scales of the wrong count",
      "QuantizeLinear",
      [counting(2, 2), counting(3)],
      {},
      "DimensionMismatch",
      "expected 2",
    ],
    [
      "blocks of the wrong count",
      "QuantizeLinear",
      [counting(1, 6), counting(1, 2)],
      { block_size: 2 },
      "DimensionMismatch",
      "expected 3",
    ],
    [
      "two output dtypes",
      "QuantizeLinear",
      [counting(1), scale(1), zero(0)],
      { output_dtype: dtypeInfo.int8.code },
      "InvalidDType",
      "int8",
    ],
  ]);
});
