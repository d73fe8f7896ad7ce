import { loadModel } from "@sardonyx/core";
import { dtypeInfo, elementCount, range, tensorOf } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { expectClose, JIT, sketchModel } from "./support.ts";

const EDGES = [-Infinity, -2.5, -1, -0, 0, 0.25, 1, 3, Infinity, NaN];

/** What reference and jit give for one input. */
async function onBoth(x, build) {
  const { data, drawFeeds } = sketchModel((s) =>
    build(
      s,
      s.fed(() => x),
    ),
  );
  const infer = async (backend) => (await loadModel(data, { backend })).infer(drawFeeds());
  return [await infer("reference"), await infer(JIT)];
}

async function expectSame(x, build) {
  const [expected, actual] = await onBoth(x, build);
  expect(actual).toEqual(expected);
  return actual;
}

test.each([-7.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 9, 12.5, Infinity, NaN])(
  "a power of %d follows C",
  async (power) => {
    for (const dtype of ["float32", "float64"]) {
      const [expected, actual] = await onBoth(tensorOf(dtype, [EDGES.length], EDGES), (s, x) => {
        const y = s.op("Pow", [x, s.scalar(dtype, power)]);
        return { y, signed: s.op("Reciprocal", [y]) };
      });
      expectClose(actual, expected, 1e-5);
    }
  },
);

test.each(["int8", "uint8", "int32", "int64"])("NaN and the infinities cast to an %s of 0", async (dtype) => {
  const x = tensorOf("float32", [4], [NaN, Infinity, -Infinity, 7.5]);
  const { y } = await expectSame(x, (s, x) => ({ y: s.op("CastLike", [x, s.scalar(dtype, 0)]) }));
  expect(Array.from(y.data, Number)).toEqual([0, 0, 0, 7]);
});

test("NaN is quantized to the least integer", async () => {
  const x = tensorOf("float32", [4], [NaN, Infinity, -Infinity, 1]);
  const quantized = (s, x) => ({ y: s.op("QuantizeLinear", [x, s.scalar("float32", 0.5), s.scalar("int8", 3)]) });
  expect([...(await expectSame(x, quantized)).y.data]).toEqual([-128, 127, -128, 5]);
});

test.each([
  ["GatherND", [2, 0], []],
  ["ScatterND", [0, 3], [[1, 3]]],
])("%s reports a bad index when its result is empty", async (op, dims, others) => {
  const { data, drawFeeds } = sketchModel((s) => {
    const [x, ...updates] = [dims, ...others].map((each) => s.input("float32", each));
    return { y: s.op(op, [x, s.input("int64", [1, 1], [5, 5]), ...updates]) };
  });
  const model = await loadModel(data, { backend: JIT });
  await expect(model.infer(drawFeeds())).rejects.toMatchObject({ code: "IndexOutOfRange" });
});

describe("MaxPool", () => {
  const pooled = (attributes) => (s, x) => {
    const [y, indices] = s.node("MaxPool", [x], attributes, 2).outputs;
    return { y, indices };
  };

  test("skips NaN unless a window has nothing else, and points at the first of equals", async () => {
    const x = tensorOf("float32", [1, 1, 8], [NaN, 2, NaN, NaN, -Infinity, -Infinity, 5, 5]);
    const { y, indices } = await expectSame(x, pooled({ kernel_shape: [2], strides: [2] }));
    expect([[...y.data], [...indices.data]]).toEqual([
      [2, NaN, -Infinity, 5],
      [1n, 3n, 4n, 6n],
    ]);
  });

  test.each([[[1, 1, 1, 1]], [[0, 1, 0, 2]], [[2, 2, 2, 2]]])("keeps NaN beside the pads %j", async (pads) => {
    const x = tensorOf(
      "float32",
      [1, 5, 4, 2],
      range(40).map((i) => (i < 32 ? NaN : -Infinity)),
    );
    await expectSame(x, pooled({ kernel_shape: [3, 3], pads }));
  });

  test.each(["uint8", "int8", "float16"])("never points into the padding on %s", async (dtype) => {
    const dims = [2, 5, 4, 3];
    const x = tensorOf(
      dtype,
      dims,
      range(elementCount(dims)).map((i) => (i % 7 ? 0 : 9) - (dtype === "int8" ? 128 : 0)),
    );
    for (const storage_order of [0, 1])
      await expectSame(x, pooled({ kernel_shape: [3, 2], pads: [1, 1, 2, 1], storage_order }));
  });
});

describe("Resize", () => {
  const resized = (sizes, attributes, roi?) => (s, x) => ({
    y: s.op(
      "Resize",
      [x, roi && s.constant(tensorOf("float32", [roi.length], roi)), undefined, s.ints(sizes)],
      attributes,
    ),
  });

  test.each(["uint8", "int8", "int16", "int32", "uint32", "int64"])("rounds and saturates %s", async (dtype) => {
    const top = { uint8: 255, int8: 127, int16: 32767 }[dtype] ?? 2 ** 31 - 1;
    const x = tensorOf(
      dtype,
      [3, 5],
      range(15).map((i) => (i % 3 ? top : i)),
    );
    const crop = { coordinate_transformation_mode: "tf_crop_and_resize", extrapolation_value: 2.5 };
    for (const mode of ["nearest", "linear", "cubic"]) {
      await expectSame(x, resized([7, 9], { mode }));
      await expectSame(x, resized([2, 3], { mode, antialias: mode !== "nearest" }));
      await expectSame(x, resized([4, 6], { mode, ...crop }, [-0.3, 0.2, 0.9, 1.4]));
    }
  });

  test("keeps an infinity from the outputs in which it has no share", async () => {
    const x = tensorOf("float32", [3], [1, Infinity, 3]);
    const { y } = await expectSame(
      x,
      resized([5], { mode: "linear", coordinate_transformation_mode: "align_corners" }),
    );
    expect([...y.data]).toEqual([1, Infinity, Infinity, Infinity, 3]);
  });
});

describe("a tensor with no elements", () => {
  const nothing = (s, dims, dtype = "float32") => s.fed(() => tensorOf(dtype, dims, []));
  const run = async (build) => {
    const { data, drawFeeds } = sketchModel((s) => ({ y: build(s) }));
    return (await loadModel(data, { backend: JIT })).infer(drawFeeds());
  };

  test.each(["Gather", "GatherND"])("has no row for %s to take", async (op) => {
    const taken = run((s) => s.op(op, [nothing(s, [0, 900]), s.fed(() => tensorOf("int64", [2, 1], [0, 0]))]));
    await expect(taken).rejects.toMatchObject({ code: "IndexOutOfRange" });
  });

  test("pads with zeros", async () => {
    const { y } = await expectSame(tensorOf("float32", [1], [7]), (s, x) => ({
      y: s.op("Pad", [x, s.ints([1, 2]), nothing(s, [0])]),
    }));
    expect([...y.data]).toEqual([0, 7, 0, 0]);
  });
});

test("a shape may be looked up in a weight, by an index that only a run gives", async () => {
  const { y } = await expectSame(tensorOf("float32", [1], [1]), (s, x) => {
    const index = s.op("Cast", [x], { to: 7 });
    return { y: s.op("Expand", [x, s.op("Gather", [s.ints([2, 5, 3]), index])]) };
  });
  expect(y.dims).toEqual([5]);
});

test("an ArgMax counts past the positions that are written at once", async () => {
  const x = tensorOf("float32", [70_000], []);
  x.data[69_998] = 1;
  const { y } = await expectSame(x, (s, x) => ({ y: s.op("ArgMax", [x]) }));
  expect([...y.data]).toEqual([69_998n]);
});

test.each([8, 2 ** -20, 2 ** 127, 2 ** -149, 49, -4, 0])(
  "a division by %d rounds as reference's does",
  async (divisor) => {
    const x = tensorOf("float32", [210], [...EDGES, ...range(200).map((i) => (i - 100) * 49)]);
    await expectSame(x, (s, x) => ({ y: s.op("Div", [x, s.scalar("float32", divisor)]) }));
  },
);

test.each([
  ["uint8", 0, 0],
  ["uint8", 131, 131],
  ["uint8", 131, 7],
  ["int8", -128, -128],
  ["int8", undefined, 0],
  ["int16", -300, -300],
  ["uint16", 65535, 0],
  ["int4", 3, 3],
])("a value goes through %s and back, with the zero points %s and %s", async (dtype, first, second) => {
  const x = tensorOf("float32", [212], [...EDGES, -0.01, 1e9, ...range(200).map((i) => (i - 100) * 0.375)]);
  await expectSame(x, (s, x) => {
    const scale = s.scalar("float32", 0.25);
    const stored =
      first === undefined
        ? s.op("QuantizeLinear", [x, scale], { output_dtype: dtypeInfo[dtype].code })
        : s.op("QuantizeLinear", [x, scale, s.scalar(dtype, first)]);
    return { y: s.op("DequantizeLinear", [stored, scale, s.scalar(dtype, second)]) };
  });
});

test.each([0, 1])("a TopK with largest=%i sorts a long line of edges as reference does", async (largest) => {
  const line = range(300).map((i) => EDGES[(i * 7) % EDGES.length]);
  await expectSame(tensorOf("float32", [300], line), (s, x) => {
    const [values, positions] = s.node("TopK", [x, s.ints([300])], { largest }, 2).outputs;
    return { values, positions };
  });
});
