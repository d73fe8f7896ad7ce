import { dtypeInfo, type NarrowFloatDType } from "./dtype.ts";

interface Format {
  readonly mantissaBits: number;
  readonly bias: number;
  /** The code of the largest finite value. */
  readonly largest: number;
  readonly nan: number;
  readonly infinity?: number;
  /** The "uz" formats spend the code of negative zero on NaN. */
  readonly unsignedZero?: boolean;
}

const formats: Readonly<Record<Exclude<NarrowFloatDType, "float8e8m0">, Format>> = {
  float16: { mantissaBits: 10, bias: 15, largest: 0x7bff, nan: 0x7e00, infinity: 0x7c00 },
  bfloat16: { mantissaBits: 7, bias: 127, largest: 0x7f7f, nan: 0x7fc0, infinity: 0x7f80 },
  float8e4m3fn: { mantissaBits: 3, bias: 7, largest: 0x7e, nan: 0x7f },
  float8e4m3fnuz: { mantissaBits: 3, bias: 8, largest: 0x7f, nan: 0x80, unsignedZero: true },
  float8e5m2: { mantissaBits: 2, bias: 15, largest: 0x7b, nan: 0x7e, infinity: 0x7c },
  float8e5m2fnuz: { mantissaBits: 2, bias: 16, largest: 0x7f, nan: 0x80, unsignedZero: true },
  // These formats have no NaN: ONNX's reference turns one into negative zero, and saturates whatever overflows.
  float6e2m3: { mantissaBits: 3, bias: 1, largest: 0x1f, nan: 0x20, infinity: 0x1f },
  float6e3m2: { mantissaBits: 2, bias: 3, largest: 0x1f, nan: 0x20, infinity: 0x1f },
  float4e2m1: { mantissaBits: 1, bias: 1, largest: 0x7, nan: 0x8, infinity: 0x7 },
};

const double = new Float64Array(1);
const doubleWords = new Uint32Array(double.buffer);
const DOUBLE_BIAS = 1023;
const ROUNDS_TO_EVEN = 2 ** 52;

export type NarrowFloatEncoder = (value: number) => number;

/** float8e8m0 is a bare exponent: positive powers of two, and NaN. */
function encodeExponentOnly(value: number, saturate: boolean): number {
  if (!(value >= 0)) return 0xff;
  double[0] = value * (4 / 3);
  const code = (doubleWords[1] >>> 20) - DOUBLE_BIAS + 127;
  if (saturate) return Math.min(Math.max(code, 0), 0xfe);
  return value === 0 || code > 0xfe ? 0xff : Math.max(code, 0);
}

/** Rounds to the nearest code, ties to even. With `saturate`, what overflows becomes the largest finite value. */
export function narrowFloatEncoder(dtype: NarrowFloatDType, saturate = false): NarrowFloatEncoder {
  if (dtype === "float8e8m0") return (value) => encodeExponentOnly(value, saturate);
  const { mantissaBits, bias, largest, nan, infinity, unsignedZero } = formats[dtype];
  const signShift = dtypeInfo[dtype].bits - 1;
  const overflow = saturate ? largest : (infinity ?? nan);
  const scales = scalesOf(dtype, mantissaBits, bias);
  return (value) => {
    if (Number.isNaN(value)) return nan;
    double[0] = value;
    const sign = (doubleWords[1] >>> 31) << signShift;
    // Subnormals share the step of the first normal exponent.
    const exponent = Math.max(((doubleWords[1] >>> 20) & 0x7ff) - DOUBLE_BIAS + bias - 1, 0);
    if (exponent >= scales.length) return sign | overflow;
    const steps = Math.abs(value) * scales[exponent] + ROUNDS_TO_EVEN - ROUNDS_TO_EVEN;
    const code = (exponent << mantissaBits) + steps;
    if (code > largest) return sign | overflow;
    return code === 0 && unsignedZero ? 0 : sign | code;
  };
}

const scaleTables = new Map<NarrowFloatDType, Float64Array>();

/** For each exponent, the factor that turns one step of the mantissa into 1. */
function scalesOf(dtype: NarrowFloatDType, mantissaBits: number, bias: number): Float64Array {
  let scales = scaleTables.get(dtype);
  if (scales === undefined) {
    const length = 1 << (dtypeInfo[dtype].bits - 1 - mantissaBits);
    scales = Float64Array.from({ length }, (_, exponent) => 2 ** (mantissaBits + bias - 1 - exponent));
    scaleTables.set(dtype, scales);
  }
  return scales;
}

function buildValueTable(dtype: NarrowFloatDType): Float32Array {
  const table = new Float32Array(1 << dtypeInfo[dtype].bits);
  if (dtype === "float8e8m0") return table.map((_, code) => (code === 0xff ? Number.NaN : 2 ** (code - 127)));
  const { mantissaBits, bias, largest, infinity, unsignedZero } = formats[dtype];
  const scales = scalesOf(dtype, mantissaBits, bias);
  const signBit = table.length / 2;
  for (let code = 0; code < signBit; code++) {
    const exponent = Math.max((code >> mantissaBits) - 1, 0);
    const special = code === infinity ? Number.POSITIVE_INFINITY : Number.NaN;
    table[code] = code > largest ? special : (code - (exponent << mantissaBits)) / scales[exponent];
    table[signBit + code] = -table[code];
  }
  if (unsignedZero) table[signBit] = Number.NaN;
  return table;
}

const valueTables = new Map<NarrowFloatDType, Float32Array>();

/** The value of every code. */
export function narrowFloatValues(dtype: NarrowFloatDType): Float32Array {
  let table = valueTables.get(dtype);
  if (table === undefined) {
    table = buildValueTable(dtype);
    valueTables.set(dtype, table);
  }
  return table;
}

export function decodeNarrowFloats(dtype: NarrowFloatDType, codes: Uint8Array | Uint16Array): Float32Array {
  const table = narrowFloatValues(dtype);
  const mask = table.length - 1;
  const values = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) values[i] = table[codes[i] & mask];
  return values;
}

export function encodeNarrowFloats(
  dtype: NarrowFloatDType,
  values: ArrayLike<number>,
  codes: Uint8Array | Uint16Array = new (dtypeInfo[dtype].bits === 16 ? Uint16Array : Uint8Array)(values.length),
): Uint8Array | Uint16Array {
  const encode = narrowFloatEncoder(dtype);
  for (let i = 0; i < values.length; i++) codes[i] = encode(values[i]);
  return codes;
}

/** Moves each value, in place, to the nearest one that `dtype` can hold. */
export function roundToNarrowFloat(dtype: NarrowFloatDType, values: Float32Array, saturate = false): void {
  const encode = narrowFloatEncoder(dtype, saturate);
  const table = narrowFloatValues(dtype);
  for (let i = 0; i < values.length; i++) values[i] = table[encode(values[i])];
}
