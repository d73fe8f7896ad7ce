import type { Dim, Dims, DType } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { addDims, multiplyDims, range } from "../dims.ts";
import { trackedElements } from "../lists.ts";

/** What is known of one element of a result. A name stands for a size, so it is never negative. */
type ElementRule = (...operands: Dim[]) => Dim;

const isExact = (dim: Dim): dim is number => Number.isSafeInteger(dim);
const isName = (dim: Dim): dim is string => typeof dim === "string";

function exactly(compute: (a: number, b: number) => number | boolean): (a: Dim, b: Dim) => Dim {
  return (a, b) => {
    const result = isExact(a) && isExact(b) ? Number(compute(a, b)) + 0 : null;
    return isExact(result) ? result : null;
  };
}

/** The sign of `a - b`, where it is certain. */
function compare(a: Dim, b: Dim): number | undefined {
  if (isExact(a) && isExact(b)) return Math.sign(a - b);
  if (isName(a) && typeof b === "number") return b < 0 ? 1 : b > Number.MAX_SAFE_INTEGER ? -1 : undefined;
  if (isName(a)) return a === b ? 0 : undefined;
  const reversed = isName(b) ? compare(b, a) : undefined;
  return reversed && -reversed;
}

function comparison(holds: (order: number) => boolean): ElementRule {
  return (a, b) => {
    const order = compare(a, b);
    return order === undefined ? null : Number(holds(order));
  };
}

function extreme(sign: number): ElementRule {
  return (...operands) =>
    operands.reduce((a, b) => {
      const order = compare(a, b);
      return order === undefined ? null : order === sign ? a : b;
    });
}

const elementRules: Readonly<Record<string, ElementRule>> = {
  Add: (a, b) => (isName(a) || isName(b) ? addDims(a, b) : exactly((x, y) => x + y)(a, b)),
  Sub: (a, b) => (b === 0 ? a : compare(a, b) === 0 ? 0 : exactly((x, y) => x - y)(a, b)),
  Mul: (a, b) => (isExact(a) && isExact(b) ? exactly((x, y) => x * y)(a, b) : multiplyDims(a, b)),
  Div: (a, b) => (b === 1 ? a : exactly((x, y) => (x - (x % y)) / y)(a, b)),
  Mod: exactly((x, y) => (x >= 0 && y > 0 ? x % y : Number.NaN)),
  Neg: (a) => exactly((x, y) => x - y)(0, a),
  Abs: (a) => (typeof a === "number" ? Math.abs(a) : a),
  Min: extreme(-1),
  Max: extreme(1),
  Equal: comparison((order) => order === 0),
  Less: comparison((order) => order < 0),
  LessOrEqual: comparison((order) => order <= 0),
  Greater: comparison((order) => order > 0),
  GreaterOrEqual: comparison((order) => order >= 0),
  Not: (a) => (a === 0 ? 1 : a === 1 ? 0 : null),
  And: (a, b) => (a === 0 || b === 0 ? 0 : a === 1 ? b : null),
  Or: (a, b) => (a === 1 || b === 1 ? 1 : a === 0 ? b : null),
  Where: (condition, a, b) => (condition === 0 ? b : condition === 1 || a === b ? a : null),
};

/** The elements that a tensor of `dtype` holds unchanged. Only the dtypes that shapes are written in are followed. */
export function elementsIn(dtype: DType | null, elements: Dims | undefined): Dims | undefined {
  if (dtype === "int64") return elements;
  if (dtype === "int32")
    return elements?.map((item) => (typeof item === "number" && item !== (item | 0) ? null : item));
  return dtype === "bool" ? elements?.map((item) => (typeof item === "number" ? Number(item !== 0) : null)) : undefined;
}

/** Follows partly known shapes through an elementwise operator whose output has this dtype and these dims. */
export function followElements(node: RuleContext, dtype: DType | null, dims: Dims | null): Dims | undefined {
  const rule: ElementRule | undefined = elementRules[node.op];
  if (rule === undefined || dims === null || dims.length > 1) return undefined;
  if (node.inputs.every((input) => input?.elements === undefined)) return undefined;
  const lists = node.inputs.map((_, i) => trackedElements(node, i));
  const length = dims.length === 0 ? 1 : dims[0];
  if (typeof length !== "number" || !lists.every((list) => list !== undefined)) return undefined;
  return elementsIn(
    dtype,
    range(length).map((i) => rule(...lists.map((list) => list[i % list.length]))),
  );
}
