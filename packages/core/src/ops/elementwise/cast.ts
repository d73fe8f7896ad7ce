import { fail, quote } from "../../errors/index.ts";
import {
  asStored,
  asValues,
  bytesOf,
  type DType,
  dtypeInfo,
  integerRange,
  isBigInteger,
  isFloat,
  isNarrowFloat,
  narrowFloatEncoder,
  narrowFloatValues,
  packElements,
  type Scalar,
  type Tensor,
  type TypedArray,
  unpackElements,
} from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { mapElements, toBigInt } from "./map.ts";

const SMALLEST_POWER = 2 ** -127;
const LARGEST_POWER = 2 ** 127;

function roundToPowerOfTwo(value: number, mode: string, saturate: boolean): number {
  const size = Math.abs(value);
  if (size < SMALLEST_POWER || size > LARGEST_POWER) {
    return saturate ? Math.min(Math.max(size, SMALLEST_POWER), LARGEST_POWER) : Number.NaN;
  }
  const nearby = 2 ** Math.round(Math.log2(size));
  const below = nearby > size ? nearby / 2 : nearby;
  const goesUp = mode === "up" ? size > below : mode === "nearest" && size >= 1.5 * below;
  return goesUp ? 2 * below : below;
}

/** Rounds a double to a float dtype in one step. Only 8-bit floats can saturate. */
export function floatRounder(dtype: DType, saturate = false): (value: number) => number {
  if (!isNarrowFloat(dtype)) return dtype === "float64" ? Number : Math.fround;
  const encode = narrowFloatEncoder(dtype, saturate && dtypeInfo[dtype].bits === 8);
  const values = narrowFloatValues(dtype);
  return (value) => values[encode(value)];
}

function parseNumber(text: string): number | bigint {
  const trimmed = text.trim().toLowerCase();
  if (/^[+-]?\d{16,20}$/.test(trimmed)) return BigInt(trimmed);
  if (/^[+-]?nan$/.test(trimmed)) return Number.NaN;
  const value = Number(trimmed.replace(/inf(inity)?$/, "Infinity"));
  if (trimmed !== "" && !Number.isNaN(value)) return value;
  return fail("InvalidDType", `the string ${quote(text)} is not a number.`);
}

const SIGNIFICANT_DIGITS = 8;

/** C's `%.8g`, which is what onnxruntime writes. */
function formatFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "INF");
  if (Object.is(value, -0)) return "-0";
  const rounded = Number(value.toPrecision(SIGNIFICANT_DIGITS));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 10 ** SIGNIFICANT_DIGITS);
  return isPlain ? String(rounded) : rounded.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

function numberConverter({ attributes }: KernelContext, from: DType, to: DType): (value: number | bigint) => Scalar {
  const { kind, bits } = dtypeInfo[to];
  const saturate = attributes.int("saturate", 1) !== 0;
  if (kind === "bool") return (value) => Number(Number(value) !== 0);
  if (to === "float8e8m0") {
    const mode = attributes.string("round_mode", "up");
    return (value) => roundToPowerOfTwo(Number(value), mode, saturate);
  }
  if (kind === "float") {
    const round = floatRounder(to, saturate);
    return (value) => round(Number(value));
  }
  if (isBigInteger(to)) return (value) => (typeof value === "bigint" ? value : toBigInt(value));
  if (bits < 8 && isFloat(from)) {
    // ONNX leaves a float that is out of range undefined, and its own cases give 0.
    const [least, most] = integerRange(to).map(Number);
    return (value) => (value > least - 1 && value < most + 1 ? value : 0);
  }
  const spare = 32 - bits;
  return (value) => {
    const atTop = (typeof value === "bigint" ? Number(BigInt.asIntN(32, value)) : value) << spare;
    return kind === "int" ? atTop >> spare : atTop >>> spare;
  };
}

export function cast(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  if (x.dtype === y.dtype) return [x];
  if (y.dtype === "string") return [mapElements(x, y, isFloat(x.dtype) ? formatFloat : String)];
  const convert = numberConverter(node, x.dtype, y.dtype);
  return [mapElements(x, y, x.dtype === "string" ? (text: string) => convert(parseNumber(text)) : convert)];
}

export function bitCast(node: KernelContext): Tensor[] {
  const x = asStored(node.tensor(0));
  const { dtype, dims } = node.output(0);
  const data = unpackElements(dtype, packElements(x.dtype, x.data as TypedArray).slice(), x.data.length);
  if (dtype === "bool") bytesOf(data).set(bytesOf(data).map(Math.sign));
  return [asValues({ dtype, dims, data })];
}
