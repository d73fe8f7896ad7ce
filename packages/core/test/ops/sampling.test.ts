import { describe, expect, it } from "vitest";
import { resizeTables } from "../../src/ops/geometry.ts";
import { tensorOf } from "../../src/tensor/index.ts";
import { counting, itComputes, itInfers, itRefuses, vector } from "../support/operator-tables.ts";
import { errorOf, floats, inferOp, int64s, open, runOp } from "../support/operators.ts";

const scaled = (x, ...scales) => [x, undefined, vector(...scales)];
const sized = (x, ...sizes) => [x, undefined, undefined, int64s(sizes)];
const linear = (coordinates) => ({ mode: "linear", coordinate_transformation_mode: coordinates });
const nearest = (rounding) => ({ nearest_mode: rounding, coordinate_transformation_mode: "asymmetric" });
const ramp = vector(0, 12);
const row = (...values) => floats([1, 1, 1, values.length], values);

describe("Resize", () => {
  itComputes([
    ["half_pixel", "Resize", scaled(ramp, 2), linear("half_pixel"), vector(0, 3, 9, 12)],
    ["half_pixel_symmetric", "Resize", scaled(vector(0, 12, 24), 0.5), linear("half_pixel_symmetric"), vector(12)],
    ["pytorch_half_pixel", "Resize", sized(ramp, 1), linear("pytorch_half_pixel"), vector(0)],
    ["align_corners", "Resize", sized(ramp, 4), linear("align_corners"), vector(0, 4, 8, 12)],
    ["align_corners by scale", "Resize", scaled(ramp, 1.75), linear("align_corners"), vector(0, 6, 12)],
    ["a tie that float32 misses", "Resize", sized(counting(14), 1), { nearest_mode: "round_prefer_ceil" }, vector(8)],
    ["asymmetric", "Resize", scaled(ramp, 2), linear("asymmetric"), vector(0, 6, 12, 12)],
    [
      "tf_crop_and_resize",
      "Resize",
      [ramp, vector(0.5, 1.5), undefined, int64s([3])],
      { ...linear("tf_crop_and_resize"), extrapolation_value: -1 },
      vector(6, 12, -1),
    ],
    [
      "round_prefer_floor",
      "Resize",
      sized(ramp, 8),
      nearest("round_prefer_floor"),
      vector(0, 0, 0, 12, 12, 12, 12, 12),
    ],
    ["round_prefer_ceil", "Resize", sized(ramp, 8), nearest("round_prefer_ceil"), vector(0, 0, 12, 12, 12, 12, 12, 12)],
    ["floor", "Resize", sized(ramp, 8), nearest("floor"), vector(0, 0, 0, 0, 12, 12, 12, 12)],
    ["ceil", "Resize", sized(ramp, 8), nearest("ceil"), vector(0, 12, 12, 12, 12, 12, 12, 12)],
    ["cubic", "Resize", scaled(vector(0, 32, 32, 0), 0.25), { mode: "cubic" }, vector(38)],
    ["antialias", "Resize", scaled(vector(8, 0, 0, 16), 0.5), { mode: "linear", antialias: 1 }, vector(4, 8)],
    [
      "exclude_outside",
      "Resize",
      scaled(vector(7, 0, 0, 14), 0.5),
      { mode: "linear", antialias: 1, exclude_outside: 1 },
      vector(3, 6),
    ],
    ["stated axes", "Resize", sized(counting(2, 1), 2), { axes: [-1] }, floats([2, 2], [1, 1, 2, 2])],
    ["two axes", "Resize", sized(counting(2, 2), 1, 3), { mode: "linear" }, floats([1, 3], [2, 2.5, 3])],
    [
      "integers saturate where cubic overshoots",
      "Resize",
      scaled(tensorOf("uint8", [4], [0, 255, 255, 0]), 0.25),
      { mode: "cubic" },
      tensorOf("uint8", [1], [255]),
    ],
    [
      "an infinite neighbour without weight",
      "Resize",
      sized(vector(1, Infinity), 3),
      linear("align_corners"),
      vector(1, Infinity, Infinity),
    ],
    [
      "empty scales beside sizes in opset 11",
      "Resize",
      [ramp, vector(), vector(), int64s([4])],
      {},
      vector(0, 0, 12, 12),
      11,
    ],
    ["opset 10 rounds up when it shrinks", "Resize", [counting(4), vector(0.6)], {}, vector(1, 3), 10],
    ["Upsample with scales as an input", "Upsample", [ramp, vector(2)], { mode: "linear" }, vector(0, 6, 12, 12), 9],
    ["Upsample with scales as an attribute", "Upsample", [ramp], { scales: [1.5] }, vector(0, 0, 12), 7],
    [
      "Upsample with a scale for each side",
      "Upsample",
      [row(0, 12)],
      { height_scale: 1, width_scale: 2, mode: "bilinear" },
      row(0, 6, 12, 12),
      1,
    ],
  ]);
  itInfers([
    [
      "names on axes that keep their size",
      "Resize",
      scaled(open("float32", ["n", "h", 10]), 1, 2, 0.7),
      {},
      [["n", null, 7]],
    ],
    [
      "a fit within sizes",
      "Resize",
      sized(open("float32", [4, 8]), 2, 2),
      { keep_aspect_ratio_policy: "not_larger" },
      [[1, 2]],
    ],
    [
      "a cover of sizes",
      "Resize",
      sized(open("float32", [4, 8]), 2, 2),
      { keep_aspect_ratio_policy: "not_smaller" },
      [[2, 4]],
    ],
    ["the rank from sizes", "Resize", sized(open("float32", null), 2, 3), {}, [[2, 3]]],
  ]);
  itRefuses([
    ["both scales and sizes", "Resize", [ramp, undefined, vector(2), int64s([4])], {}, "InvalidGraph", "both"],
    ["neither scales nor sizes", "Resize", [ramp], {}, "InvalidGraph", "neither"],
    ["too many scales", "Resize", scaled(ramp, 1, 2), {}, "DimensionMismatch", "2 scales"],
    ["a negative scale", "Resize", scaled(ramp, -1), {}, "DimensionMismatch", "positive"],
    ["an unknown mode", "Resize", scaled(ramp, 2), { mode: "area" }, "UnsupportedOperatorAttribute", "area"],
    [
      "to blend strings",
      "Resize",
      scaled(tensorOf("string", [1], ["a"]), 2),
      { mode: "linear" },
      "InvalidDType",
      "string",
    ],
    ["an output past the limits", "Resize", sized(ramp, 2 ** 40), {}, "LimitExceeded", "tensorBytes"],
  ]);

  it.each([
    ["string", "a"],
    ["int64", 2n ** 62n + 1n],
  ])("copies the nearest %s exactly", async (dtype, value) => {
    const [y] = await runOp("Resize", scaled(tensorOf(dtype, [1], [value]), 2));
    expect([...y.data]).toEqual([value, value]);
  });

  it("tabulates each axis for other backends", () => {
    const inputs = [open("float32", [3, 2]), vector(0, 0.5, 1, 1.5), undefined, int64s([3, 2])];
    const { axes } = resizeTables(inferOp("Resize", inputs, linear("tf_crop_and_resize")));
    expect(axes[0]).toMatchObject({ isIdentity: true, taps: 1, indices: Int32Array.of(0, 1, 2), outside: undefined });
    expect(axes[1]).toMatchObject({
      isIdentity: false,
      taps: 2,
      indices: Int32Array.of(0, 1, 1, 1),
      weights: Float64Array.of(0.5, 0.5, 0.5, 0.5),
      outside: Uint8Array.of(0, 1),
    });
  });

  it("has no tables for open dims", async () => {
    const node = inferOp("Resize", scaled(open("float32", ["n"]), 2));
    expect((await errorOf(() => resizeTables(node))).code).toBe("UnsupportedOperator");
  });
});

describe("grids", () => {
  const image = row(10, 20, 30);
  const points = (...xs) =>
    floats(
      [1, 1, xs.length, 2],
      xs.flatMap((x) => [x, 0]),
    );
  const aligned = (padding) => ({ align_corners: 1, padding_mode: padding });
  itComputes([
    ["pads with zeros", "GridSample", [image, points(-0.5, 1.5, 3)], aligned("zeros"), row(15, 15, 0)],
    ["pads with the border", "GridSample", [image, points(1.5, -Infinity)], aligned("border"), row(30, 10)],
    ["reflects in the last centre", "GridSample", [image, points(1.5, 3)], aligned("reflection"), row(25, 10)],
    ["reflects in the outer edge", "GridSample", [image, points(1, 2)], { padding_mode: "reflection" }, row(30, 20)],
    [
      "breaks ties toward even pixels",
      "GridSample",
      [image, points(-0.5, 0.5)],
      { align_corners: 1, mode: "nearest" },
      row(10, 30),
    ],
    ["takes opset 16's name for cubic", "GridSample", [row(0, 32, 32, 0), points(0)], { mode: "bicubic" }, row(38), 16],
    [
      "maps pixel centres",
      "AffineGrid",
      [floats([1, 2, 3], [2, 0, 1, 0, 1, 5]), int64s([1, 1, 1, 2])],
      {},
      floats([1, 1, 2, 2], [0, 5, 2, 5]),
    ],
  ]);
  itInfers([
    [
      "the grid's positions",
      "GridSample",
      [open("float32", ["n", 3, 8, 8]), open("float32", [null, "h", "w", 2])],
      {},
      [["n", 3, "h", "w"]],
    ],
  ]);
  itRefuses([
    ["points of another rank", "GridSample", [image, counting(1, 1, 1, 3)], {}, "DimensionMismatch", "expected 2"],
  ]);
});

describe("regions", () => {
  const image = counting(1, 1, 4, 4);
  const box = floats([1, 4], [0, 0, 2, 2]);
  itComputes([
    ["averages samples at half pixels", "RoiAlign", [image, box, int64s([0])], { output_width: 2 }, row(3, 4)],
    ["does not shift boxes in opset 10", "RoiAlign", [image, box, int64s([0])], {}, row(6), 10],
    ["takes the greatest sample", "RoiAlign", [image, box, int64s([0])], { mode: "max" }, row(6)],
    [
      "pools whole pixels",
      "MaxRoiPool",
      [image, floats([1, 5], [0, 0, 0, 6, 2])],
      { pooled_shape: [1, 2], spatial_scale: 0.5 },
      row(6, 8),
    ],
    ["crops borders", "Crop", [image], { border: [1, 2, 0, 1] }, row(10, 11, 12), 1],
    ["crops to a size", "Crop", [image], { border: [1, 2, 0, 0], scale: [1, 2] }, row(10, 11), 1],
  ]);
  itRefuses([
    ["an image past the batch", "RoiAlign", [image, box, int64s([1])], {}, "IndexOutOfRange", "batch of 1"],
    [
      "a box with endless samples",
      "RoiAlign",
      [image, floats([1, 4], [0, 0, 1e30, 1]), int64s([0])],
      {},
      "LimitExceeded",
      "region 0",
    ],
    ["a crop larger than the image", "Crop", [image], { border: [3, 0, 3, 0] }, "DimensionMismatch", "needs 6"],
  ]);
});
