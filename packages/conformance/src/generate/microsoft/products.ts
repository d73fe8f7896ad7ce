import { type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { Sketch } from "../sketch.ts";
import {
  allowOneStep,
  allowRoundedActivations,
  byteDType,
  codes,
  flag,
  microsoft,
  scale,
  WEIGHT_SCALES,
  weightCodes,
  zeroPoint,
} from "./parts.ts";

export function qGemm(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [rows, depth, columns] = range(3).map(() => random.size(33));
  const [dtype, transA, transB] = [byteDType(s), flag(s), flag(s)];
  const weightDType = dtype === "int8" ? dtype : byteDType(s);
  const perColumn = random.chance() ? [columns] : [];
  allowOneStep(s);
  const inputs = [
    ...[codes(s, dtype, transA ? [depth, rows] : [rows, depth]), scale(s), zeroPoint(s, dtype)],
    weightCodes(s, weightDType, transB ? [columns, depth] : [depth, columns]),
    ...[scale(s, perColumn, WEIGHT_SCALES), zeroPoint(s, weightDType, perColumn)],
    s.maybe(() => s.operand("int32", random.narrowed([rows, columns]), [-5000, 5000])),
    ...(random.chance() ? [scale(s), zeroPoint(s, dtype)] : []),
  ];
  return microsoft(s, "QGemm", inputs, { transA, transB, alpha: s.maybe(() => random.pick([0.5, -1, 2])) });
}

/** MatMulIntegerToFloat or DynamicQuantizeMatMul. */
export function floatProduct(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [rows, depth, columns] = range(3).map(() => random.size(33));
  const [dtype, batch] = [byteDType(s), random.ints(random.int(0, 2), 1, 3)];
  const weightDType = dtype === "int8" ? dtype : byteDType(s);
  const weightBatch = random.chance(0.2) ? batch : [];
  const perColumn = random.chance() ? [] : weightBatch.length > 0 ? [...weightBatch, 1, columns] : [columns];
  const weights = weightCodes(s, weightDType, [...weightBatch, depth, columns]);
  const [weightScale, weightZero] = [
    scale(s, perColumn, WEIGHT_SCALES),
    s.maybe(() => zeroPoint(s, weightDType, perColumn)),
  ];
  const [dims, bias] = [[...batch, rows, depth], s.maybe(() => s.operand("float32", [columns]))];
  if (random.chance())
    return microsoft(s, "DynamicQuantizeMatMul", [s.input("float32", dims), weights, weightScale, weightZero, bias]);
  const inputScale = scale(s, random.pick([[], [], [1], [columns], dims.with(-1, 1)]));
  const inputs = [
    codes(s, dtype, dims),
    weights,
    inputScale,
    weightScale,
    s.maybe(() => zeroPoint(s, dtype)),
    weightZero,
    bias,
  ];
  return microsoft(s, "MatMulIntegerToFloat", inputs);
}

export function quantizedLstm(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [length, batch, features, hidden] = [random.int(1, 4), random.int(1, 3), random.size(9), 3 + random.size(9)];
  const direction = random.pick([undefined, "forward", "reverse", "bidirectional"]);
  const [count, dtype] = [direction === "bidirectional" ? 2 : 1, byteDType(s)];
  const parameterDims = random.chance() ? [count] : [count, 4 * hidden];
  const parameters = (): GraphValue[] => {
    const zeros = range(count * 4 * hidden).map(() => (dtype === "uint8" ? 128 : 0));
    return [
      scale(s, parameterDims, WEIGHT_SCALES),
      s.constant(tensorOf(dtype, parameterDims, zeros.slice(0, count * (parameterDims[1] ?? 1)))),
    ];
  };
  const optional = (...dims: number[]): GraphValue | undefined =>
    s.maybe(() => s.operand("float32", [count, ...dims], [-1, 1]));
  const inputs = [
    s.input("float32", [length, batch, features]),
    ...[features, hidden].map((depth) => weightCodes(s, dtype, [count, depth, 4 * hidden])),
    optional(8 * hidden),
    s.maybe(() => s.input("int32", [batch], [1, length])),
    optional(batch, hidden),
    optional(batch, hidden),
    optional(3 * hidden),
    ...parameters(),
    ...parameters(),
  ];
  const repeated = <Item>(...items: Item[]): Item[] => range(count).flatMap(() => items);
  const activations = s.maybe(
    () => ({
      activations: repeated("HardSigmoid", "Tanh", "Softsign"),
      activation_alpha: repeated(0.3),
      activation_beta: repeated(0.4),
    }),
    0.3,
  );
  allowRoundedActivations(s);
  const attributes = {
    hidden_size: hidden,
    direction,
    clip: s.maybe(() => 0.8, 0.3),
    input_forget: flag(s),
    ...activations,
  };
  return microsoft(s, "DynamicQuantizeLSTM", inputs, attributes, random.int(1, 3));
}
