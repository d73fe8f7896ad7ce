import { fail, quote } from "../errors/index.ts";
import { GraphValue } from "../graph/index.ts";
import { unifyDim } from "../ops/index.ts";
import {
  Constant,
  checkDType,
  type DType,
  formatType,
  type Tensor,
  type TypedArray,
  tensorType,
  type ValueType,
} from "../tensor/index.ts";
import { copyTensor, toValue } from "../tensor/values/convert.ts";
import { describeGiven } from "../tensor/values/given.ts";

/** Data that becomes a constant: one element, an array that may be nested, a typed array or a tensor. */
export type Literal =
  | number
  | bigint
  | boolean
  | string
  | readonly Literal[]
  | TypedArray
  | { readonly dtype?: DType; readonly dims: readonly number[]; readonly data: TypedArray | readonly Literal[] }
  | { readonly dtype?: DType; readonly shape: readonly number[]; readonly data: TypedArray | readonly Literal[] };

/** What a node can read. */
export type Operand = GraphValue | Literal;

export function isOperand(given: unknown): boolean {
  if (typeof given !== "object" || given === null) return true;
  return given instanceof GraphValue || Array.isArray(given) || ArrayBuffer.isView(given) || "data" in given;
}

export function checkValue(given: unknown, role: string): GraphValue {
  if (given instanceof GraphValue) return given;
  return fail("StdError", `${role} must be a value of a graph, but is ${describeGiven(given)}.`);
}

/** The dtype of plain data, where `numeric` is the one for numbers. `null` leaves it to data that states its own. */
function dtypeOfLiteral(literal: unknown, numeric: DType | undefined): DType | null {
  const isTensor = typeof literal === "object" && literal !== null && "data" in literal;
  if (isTensor && "dtype" in literal && literal.dtype !== undefined) return checkDType(literal.dtype, "A constant");
  let first = isTensor ? literal.data : literal;
  if (ArrayBuffer.isView(first)) return null;
  const seen = new Set<unknown>();
  for (; Array.isArray(first) && !seen.has(first); first = first[0]) seen.add(first);
  if (typeof first === "boolean") return "bool";
  if (typeof first === "string") return "string";
  return numeric ?? (typeof first === "bigint" ? "int64" : "float32");
}

/** Copies the data, since a graph must not change when its maker reuses an array. */
export function toConstant(literal: Literal, numeric?: DType, owner = "A constant"): Constant {
  const dims = ArrayBuffer.isView(literal) ? [literal.length] : undefined;
  const tensor = toValue(literal, tensorType(dtypeOfLiteral(literal, numeric), null), owner, dims);
  return Constant.fromTensor(copyTensor(tensor as Tensor));
}

/** Refuses a value that cannot stand where `type` is declared. `role` names that place. */
export function checkFits(value: GraphValue, type: ValueType, role: string): GraphValue {
  const given = value.type;
  if (given.kind === "unknown" || type.kind === "unknown" || type.kind === "optional") return value;
  const problem = `${role} is ${formatType(type)}, but ${quote(value.name)} is ${formatType(given)}.`;
  if (given.kind !== type.kind) fail("InvalidDType", problem);
  if (type.kind !== "tensor") return value;
  const { dtype, dims } = value;
  if (dtype !== null && type.dtype !== null && dtype !== type.dtype) fail("InvalidDType", problem);
  if (dims === null || type.dims === null) return value;
  const fits = dims.length === type.dims.length && type.dims.every((dim, i) => unifyDim(dim, dims[i]) !== undefined);
  return fits ? value : fail("DimensionMismatch", problem);
}
