import { tensorFromImage } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { expectError, f32 } from "./support/models.ts";

describe("tensorFromImage", () => {
  const image = { data: Uint8ClampedArray.of(255, 0, 0, 255, 0, 51, 102, 0), width: 2, height: 1 };

  test("gives RGB planes from 0 to 1", () => {
    expect(tensorFromImage(image)).toEqual({ dtype: "float32", dims: [1, 3, 1, 2], data: f32(1, 0, 0, 0.2, 0, 0.4) });
  });

  test("orders and normalises channels", () => {
    const tensor = tensorFromImage(image, { layout: "NHWC", channels: "BGR", scale: 1, mean: [2, 1, 5], std: 2 });
    expect([tensor.dims, tensor.data]).toEqual([[1, 1, 2, 3], f32(-1, -0.5, 125, 50, 25, -2.5)]);
    expect(tensorFromImage(image, { channels: 1, scale: 1 }).data[0]).toBeCloseTo(76.245);
    expect(tensorFromImage({ data: [9], width: 1, height: 1 }, { channels: "rgba", scale: 1 }).data).toEqual(
      f32(9, 9, 9, 255),
    );
  });

  test("resizes bilinearly, and averages when it shrinks", () => {
    const resized = (data, size) =>
      tensorFromImage({ data, width: data.length, height: 1 }, { size, channels: 1, scale: 1 });
    expect(resized([0, 100], [1, 4]).data).toEqual(f32(0, 25, 75, 100));
    expect(resized([0, 0, 70, 70], { width: 2, height: 1 }).data).toEqual(f32(10, 60));
    expect(resized([5], 2)).toMatchObject({ dims: [1, 1, 2, 2], data: f32(5, 5, 5, 5) });
  });

  test.each([
    [{ ...image, width: 3 }, {}, "DimensionMismatch", "8 bytes"],
    [{ ...image, height: 0 }, {}, "DimensionMismatch", "height is 0"],
    [{ ...image, data: f32(1, 2) }, {}, "InvalidDType", "Float32Array"],
    [image, { layout: "NWHC" }, "StdError", '"NHWC"'],
    [image, { mean: [1, 2] }, "DimensionMismatch", "mean has 2 values"],
    [image, { std: 0 }, "StdError", "other than 0"],
    [image, { sizes: 2 }, "StdError", 'no option "sizes"'],
    [image, { size: 1e6 }, "LimitExceeded", "tensorBytes"],
  ])("refuses case %#", async (given, options, code, message) => {
    await expectError(() => tensorFromImage(given, options), code, message);
  });
});
