import { type GraphValue, tensorOf } from "@sardonyx/core/kit";
import { dimsOf, type Generator, type Generators, type Sketch } from "./sketch.ts";
import { averagePool, imageDims, maxPool, slidingWindow } from "./windows.ts";

/** A scale and a zero point, for the whole tensor or for each of `count` channels. */
function quantization(s: Sketch, dtype: "uint8" | "int8", count?: number): GraphValue[] {
  const dims = count === undefined ? [] : [count];
  return [s.weight("float32", dims, [0.01, 0.05]), s.weight(dtype, dims, dtype === "uint8" ? [100, 150] : [-20, 20])];
}

function quantizeOrBack(op: "QuantizeLinear" | "DequantizeLinear"): Generator {
  return (s) => {
    const [dtype, dims] = [s.random.pick(["uint8", "int8"]), s.random.dims()];
    const axis = s.maybe(() => s.random.axis(dims.length));
    const whole = dtype === "uint8" ? ([0, 255] as const) : ([-128, 127] as const);
    const x = op === "QuantizeLinear" ? s.input("float32", dims, [-4, 4]) : s.input(dtype, dims, whole);
    return s.op(op, [x, ...quantization(s, dtype, axis === undefined ? undefined : dims.at(axis))], { axis });
  };
}

/** Weights keep to 7 bits, as quantizers' `reduce_range` does, since some processors saturate sums of 8-bit products. */
function integerProduct(isConv: boolean, isRequantized: boolean): Generator {
  return (s) => {
    const [rows, depth, columns] = [0, 1, 2].map(() => s.random.size(isConv ? 9 : 33));
    const side = s.random.pick([1, 3]);
    const x = s.input("uint8", isConv ? [1, depth, rows + 2, 5] : [rows, depth], [0, 255]);
    const w = s.weight("int8", isConv ? [columns, depth, side, side] : [depth, columns], [-63, 63]);
    const [xScale, xZero] = quantization(s, "uint8");
    const attributes = isConv ? { pads: s.random.ints(4, 0, side >> 1), strides: s.random.ints(2, 1, 2) } : {};
    if (!isRequantized) return s.op(isConv ? "ConvInteger" : "MatMulInteger", [x, w, xZero], attributes);
    s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
    const wScale = s.weight("float32", s.random.chance() ? [] : [columns], [0.001, 0.003]);
    const wZero = s.constant(tensorOf("int8", dimsOf(wScale), []));
    const inputs = [x, xScale, xZero, w, wScale, wZero, ...quantization(s, "uint8")];
    if (!isConv) return s.op("QLinearMatMul", inputs);
    return s.op("QLinearConv", [...inputs, s.maybe(() => s.weight("int32", [columns], [-5000, 5000]))], attributes);
  };
}

function dequantizedInput(s: Sketch, dims: readonly number[]): GraphValue {
  const dtype = s.random.pick(["uint8", "int8"]);
  const x = s.input(dtype, dims, dtype === "uint8" ? [0, 255] : [-128, 127]);
  return s.op("DequantizeLinear", [x, ...quantization(s, dtype)]);
}

function dequantizedWeight(s: Sketch, dims: readonly number[], axis: number): GraphValue {
  const scale = s.weight("float32", s.random.chance() ? [] : [dims[axis]], [0.001, 0.003]);
  return s.op("DequantizeLinear", [s.weight("int8", dims, [-63, 63]), scale], { axis });
}

/** A float operator between dequantization and quantization, which a backend may fuse into integer arithmetic. */
function qdq(layer: (s: Sketch) => GraphValue): Generator {
  return (s) => {
    s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
    const y = layer(s);
    const activated = s.random.chance(0.3) ? s.op("Relu", [y]) : y;
    return s.op("QuantizeLinear", [activated, ...quantization(s, s.random.pick(["uint8", "int8"]))]);
  };
}

function qdqConv(s: Sketch): GraphValue {
  const dims = imageDims(s);
  const window = slidingWindow(s, dims.slice(2));
  const group = s.random.chance(0.3) ? dims[1] : 1;
  const filters = group > 1 ? group : s.random.size(20);
  const w = dequantizedWeight(s, [filters, dims[1] / group, ...window.kernel_shape], 0);
  const bias = s.maybe(() =>
    s.op("DequantizeLinear", [s.weight("int32", [filters], [-5000, 5000]), s.scalar("float32", 1e-4)]),
  );
  return s.op("Conv", [dequantizedInput(s, dims), w, bias], { ...window, group });
}

function qdqMatMul(s: Sketch): GraphValue {
  const [rows, depth, columns] = [0, 1, 2].map(() => s.random.size());
  return s.op("MatMul", [dequantizedInput(s, [rows, depth]), dequantizedWeight(s, [depth, columns], 1)]);
}

function qdqOther(s: Sketch): GraphValue {
  const x = dequantizedInput(s, imageDims(s));
  return s.random.pick([maxPool, averagePool, () => s.op("Add", [x, dequantizedInput(s, dimsOf(x))])])(s, x);
}

export const quantizedGenerators: Generators = {
  QuantizeLinear: quantizeOrBack("QuantizeLinear"),
  DequantizeLinear: quantizeOrBack("DequantizeLinear"),
  DynamicQuantizeLinear: (s) => {
    s.tolerance = { ...s.tolerance, quantizationSteps: 1 };
    return s.node("DynamicQuantizeLinear", [s.input("float32")], {}, 3).outputs;
  },
  MatMulInteger: integerProduct(false, false),
  ConvInteger: integerProduct(true, false),
  QLinearMatMul: integerProduct(false, true),
  QLinearConv: integerProduct(true, true),
  QdqConv: qdq(qdqConv),
  QdqMatMul: qdq(qdqMatMul),
  QdqOther: qdq(qdqOther),
};
