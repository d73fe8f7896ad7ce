import { type DType, dtypeInfo, elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { reduce } from "../reductions.ts";
import { dimsOf, type Generator, type Generators, type Sketch } from "../sketch.ts";

const WIDE: readonly DType[] = ["int64", "int64", "int64", "uint64", "int32", "uint32"];
const SIGNED: readonly DType[] = ["int64", "int64", "int32", "int16", "int8"];
const ALL: readonly DType[] = [...WIDE, "int16", "uint16", "int8", "uint8"];
const LANDMARKS = [0n, 7n, 8n, 15n, 16n, 24n, 31n, 31n, 32n, 32n, 33n, 53n, 62n, 63n];

/** At or beside a power of two or an end of the dtype, or anywhere below such a power. */
function extremeInteger({ random }: Sketch, dtype: DType): bigint {
  const { bits, kind } = dtypeInfo[dtype];
  const landmark = 1n << random.pick(LANDMARKS.filter((power) => power <= bits));
  const offset = random.chance(0.7) ? BigInt(random.int(-2, 2)) : (landmark * BigInt(random.int(0, 999))) / 1001n;
  return (kind === "int" ? BigInt.asIntN : BigInt.asUintN)(bits, (random.chance(0.3) ? -landmark : landmark) + offset);
}

/** Values of one tensor often lie close together, where they differ in their low bits alone. */
function extremeValue(s: Sketch, dtype: DType, dims: readonly number[], isFed = true, least?: bigint): GraphValue {
  const draw = () => {
    const base = s.maybe(() => extremeInteger(s, dtype), 0.3);
    const values = range(elementCount(dims)).map(() =>
      base === undefined ? extremeInteger(s, dtype) : base ^ (BigInt(s.random.int(0, 3)) << s.random.pick([0n, 5n])),
    );
    const allowed = values.map((value) => (least !== undefined && value === 0n ? least : value));
    return tensorOf(dtype, dims, dtypeInfo[dtype].bits === 64 ? allowed : allowed.map(Number));
  };
  return isFed ? s.fed(draw) : s.constant(draw());
}

function onExtremes(
  dtypes: readonly DType[],
  layer: (s: Sketch, x: GraphValue, dtype: DType) => ReturnType<Generator>,
): Generator {
  return (s) => {
    const dtype = s.random.pick(dtypes);
    return layer(s, extremeValue(s, dtype, s.random.dims(s.random.int(1, 3), 200)), dtype);
  };
}

function binary(ops: string, dtypes: readonly DType[] = ALL): Generator {
  return onExtremes(dtypes, (s, x, dtype) => {
    const other = extremeValue(s, dtype, s.random.narrowed(dimsOf(x)), s.random.chance());
    return s.op(s.random.pick(ops.split(" ")), s.random.shuffle([x, other]));
  });
}

function division(s: Sketch, x: GraphValue, dtype: DType): GraphValue {
  const divisor = extremeValue(s, dtype, s.random.narrowed(dimsOf(x)), s.random.chance(), 3n);
  return s.random.chance(0.3) ? s.op("Div", [x, divisor]) : s.op("Mod", [x, divisor], { fmod: s.random.chance() });
}

function clip(s: Sketch, x: GraphValue, dtype: DType): GraphValue {
  const bound = (): GraphValue | undefined => s.maybe(() => extremeValue(s, dtype, [], s.random.chance(0.3)), 0.7);
  return s.op("Clip", [x, bound(), bound()]);
}

/** The powers fill their dtype without overflowing it. */
function power(s: Sketch): GraphValue {
  const { random } = s;
  const [dtype, dims] = [random.pick(["int64", "int64", "int32"]), random.dims(2, 60)];
  const most = random.pick([2, 3, 4, 7, 13, dtype === "int64" ? 39 : 19]);
  const largest = Math.floor(2 ** ((dtypeInfo[dtype].bits - 1.01) / most));
  const exponentDType = random.pick([dtype, dtype, "int32", "int64", "uint8", "uint32", "uint64"]);
  const exponent = s.operand(exponentDType, random.narrowed(dims), [random.pick([0, most]), most]);
  return s.op("Pow", [s.input(dtype, dims, [-largest, largest]), exponent]);
}

/** Sums and products that pass 2^53, or 2^24 in the narrower dtypes, and do not overflow. */
function accumulation(s: Sketch): GraphValue {
  const { random } = s;
  const [dtype, dims] = [random.pick(WIDE), random.ints(random.int(1, 3), 1, 3)];
  const op = random.pick(["Sum", "Sum", "L1", "Mean", "SumSquare", "Prod"]);
  const [room, count] = [2 ** (dtypeInfo[dtype].bits - 1.01), elementCount(dims)];
  const most = Math.floor(op === "Prod" ? room ** (1 / count) : (room / count) ** (op === "SumSquare" ? 0.5 : 1));
  const x = s.input(dtype, dims, [dtype.startsWith("u") ? 0 : -most, most]);
  return reduce(s, dtypeInfo[dtype].bits === 64 ? s.op("BitwiseOr", [x, s.scalar(dtype, 1)]) : x, op);
}

function product(s: Sketch): GraphValue {
  const [rows, depth, columns] = range(3).map(() => s.random.size(9));
  const dtype = s.random.pick(WIDE);
  const operands = [extremeValue(s, dtype, [rows, depth]), extremeValue(s, dtype, [depth, columns], s.random.chance())];
  return s.random.pick([
    () => s.op("MatMul", operands),
    () => s.op("Gemm", operands),
    () => s.op("Einsum", operands, { equation: "ij,jk->ik" }),
  ])();
}

function ordering(s: Sketch, x: GraphValue): readonly GraphValue[] {
  const { random } = s;
  const axis = random.axis(dimsOf(x).length);
  if (random.chance(0.4)) {
    const count = s.ints([random.int(1, dimsOf(x).at(axis) ?? 1)]);
    return s.node("TopK", [x, count], { axis, largest: random.chance() }, 2).outputs;
  }
  const attributes = { axis, keepdims: random.chance(), select_last_index: random.chance() };
  return [s.op(random.pick(["ArgMax", "ArgMin"]), [x], attributes)];
}

function shift(s: Sketch, x: GraphValue, dtype: DType): GraphValue {
  const amounts = s.operand(dtype, s.random.narrowed(dimsOf(x)), [0, dtypeInfo[dtype].bits - 1]);
  return s.op("BitShift", [x, amounts], { direction: s.random.pick(["LEFT", "RIGHT"]) });
}

function casts(s: Sketch, x: GraphValue): GraphValue {
  const cast = (value: GraphValue, dtype: DType): GraphValue => s.op("Cast", [value], { to: dtypeInfo[dtype].code });
  return cast(
    s.random.chance() ? x : cast(x, s.random.pick(ALL)),
    s.random.pick([...ALL, "float32", "float64", "bool"]),
  );
}

function selection(s: Sketch, x: GraphValue, dtype: DType): GraphValue {
  const dims = dimsOf(x);
  const another = (sizes: readonly number[]): GraphValue => extremeValue(s, dtype, sizes);
  const reduction = s.random.pick(["add", "mul", "max", "min"]);
  return s.random.pick([
    () => s.op("Where", [s.input("bool", dims), x, another(s.random.narrowed(dims))]),
    () => s.op("Pad", [x, s.ints([...dims, ...dims].map(() => 1)), another([])]),
    () => s.op("ScatterElements", [x, s.input("int64", dims, [0, dims[0] - 1]), another(dims)], { reduction }),
    () => s.op("ScatterND", [x, s.input("int64", [2, 1], [0, 0]), another(dims.with(0, 2))], { reduction }),
  ])();
}

export const integerGenerators: Generators = {
  ExtremeArithmetic: binary("Add Sub Mul BitwiseAnd BitwiseXor"),
  ExtremeComparison: binary("Equal Less LessOrEqual Greater GreaterOrEqual"),
  ExtremeMinMax: binary("Min Max"),
  ExtremeClip: onExtremes(ALL, clip),
  ExtremeSigned: onExtremes(SIGNED, (s, x) => s.op(s.random.pick(["Abs", "Neg", "Relu"]), [x])),
  ExtremeSign: onExtremes(ALL, (s, x) => s.op("Sign", [x])),
  ExtremeDivision: onExtremes(ALL, division),
  ExtremePow: power,
  ExtremeShift: onExtremes(["uint8", "uint16", "uint32", "uint64"], shift),
  ExtremeReduce: onExtremes([...WIDE, "int8", "uint8"], (s, x) => reduce(s, x, "Max Min")),
  ExtremeSum: accumulation,
  ExtremeCumSum: onExtremes(WIDE, (s, x) => s.op("CumSum", [x, s.scalar("int64", s.random.axis(dimsOf(x).length))])),
  ExtremeOrder: onExtremes(ALL, ordering),
  ExtremeMatMul: product,
  ExtremeCast: onExtremes(ALL, casts),
  ExtremeSelection: onExtremes(ALL, selection),
};
