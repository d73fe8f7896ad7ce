// Shorthands for a verifier's queries. With `encode` they use only MatMul, Add, Mul and Reshape, which every verifier has.
import { fail, quote } from "../errors/index.ts";
import type { GraphValue } from "../graph/index.ts";
import { elementCount, formatType, isFixed, isInteger, sameDims } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkFits } from "./operands.ts";
import type { Workspace } from "./workspace.ts";

export interface EncodeOptions {
  /** Uses only matrix products, sums, multiplication and reshapes. Off by default. */
  readonly encode?: boolean | undefined;
}

const MOST_ENCODED_ELEMENTS = 2 ** 26;

function fixedDims({ name, type, dims }: GraphValue): readonly number[] {
  return isFixed(dims)
    ? dims
    : fail("DimensionMismatch", `encode needs fixed dims, but ${quote(name)} is ${formatType(type)}.`);
}

export function reshapeTo(space: Workspace, value: GraphValue, dims: readonly number[]): GraphValue {
  if (!Array.isArray(dims))
    fail("DimensionMismatch", `reshapeTo takes a list of sizes, but got ${describeGiven(dims)}.`);
  if (isFixed(value.dims) && sameDims(value.dims, dims)) return value;
  return space.op("Reshape", [value, dims], dims.includes(0) ? { allowzero: 1 } : {});
}

/** The value as one row, times the matrix that moves each element `shift` places along a row of `width`. */
function shiftedRow(space: Workspace, value: GraphValue, shift: number, width: number): GraphValue {
  const length = elementCount(fixedDims(value));
  if (length * width > MOST_ENCODED_ELEMENTS) {
    const need = `encode needs a matrix of ${length} by ${width} for ${quote(value.name)}`;
    fail("LimitExceeded", `${need}, but makes none of over ${MOST_ENCODED_ELEMENTS} elements.`);
  }
  const data = new Array<number>(length * width).fill(0);
  for (let i = Math.max(0, -shift); i < Math.min(length, width - shift); i++) data[i * width + i + shift] = 1;
  return space.op("MatMul", [reshapeTo(space, value, [1, length]), { dims: [length, width], data }]);
}

export function gatherInt(space: Workspace, value: GraphValue, index: number, { encode }: EncodeOptions): GraphValue {
  const length = isFixed(value.dims) ? elementCount(value.dims) : Number.POSITIVE_INFINITY;
  if (!Number.isInteger(index) || index < 0 || index >= length) {
    const problem = `gatherInt got ${describeGiven(index)} as its index`;
    fail("IndexOutOfRange", `${problem}, but ${quote(value.name)} is ${formatType(value.type)}.`);
  }
  if (encode) return reshapeTo(space, shiftedRow(space, value, -index, 1), [1]);
  return space.op("Gather", [value.dims?.length === 1 ? value : reshapeTo(space, value, [-1]), [index]]);
}

function checkNumber(given: unknown, taker: string): number {
  return typeof given === "number"
    ? given
    : fail("StdError", `${taker} takes a number, but got ${describeGiven(given)}.`);
}

export function mulFloat(space: Workspace, value: GraphValue, factor: number, { encode }: EncodeOptions): GraphValue {
  checkNumber(factor, "mulFloat");
  const { dims } = value;
  if (!encode || !isFixed(dims)) return space.op("Mul", [value, factor]);
  const column = reshapeTo(space, value, [elementCount(dims), 1]);
  return reshapeTo(space, space.op("MatMul", [column, [[factor]]]), dims);
}

export function divFloat(space: Workspace, value: GraphValue, divisor: number, options: EncodeOptions): GraphValue {
  checkNumber(divisor, "divFloat");
  if (isInteger(value.dtype))
    fail("InvalidDType", `divFloat takes floats, but ${quote(value.name)} is ${value.dtype}. Cast it first.`);
  return options.encode ? mulFloat(space, value, 1 / divisor, options) : space.op("Div", [value, divisor]);
}

export function concat0(space: Workspace, values: readonly GraphValue[], { encode }: EncodeOptions): GraphValue {
  const [first] = values;
  if (first === undefined) fail("InvalidGraph", "concat0 needs at least one value, but got none.");
  if (values.length === 1) return first;
  if (!encode) return space.op("Concat", values, { axis: 0 });
  const [, ...inner] = fixedDims(first);
  const partType = { kind: "tensor", dtype: first.dtype, dims: [null, ...inner] } as const;
  const parts = values.map((value) => fixedDims(checkFits(value, partType, "Each part of this concat0")));
  const dims = [parts.reduce((rows, part) => rows + part[0], 0), ...inner];
  let offset = 0;
  const rows = values.map((value, i) => {
    const row = shiftedRow(space, value, offset, elementCount(dims));
    offset += elementCount(parts[i]);
    return row;
  });
  return reshapeTo(
    space,
    rows.reduce((sum, row) => space.op("Add", [sum, row])),
    dims,
  );
}

/** The test is for the inactive case, so that NaN passes through as it does in Relu. */
export function linearizedRelu(space: Workspace, value: GraphValue): GraphValue {
  return space.op("Where", [space.op("Less", [value, 0]), 0, value]);
}
