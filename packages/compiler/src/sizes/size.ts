// Arithmetic on sizes. Numbers take the quick way, and only a program with a variable loads the algebra.

/** A whole number that only a run can tell. Two that are equal in every run, as far as the algebra sees, are one object. */
export interface Variable {
  readonly algebra: Algebra;
  /** A typical value. It steers the choice of tiles and bands, and never decides a result. */
  readonly estimate: number;
  /** The phase of a run from which it is known. In phase 0 only the inputs' dims are. */
  readonly phase: number;
  toString(): string;
}

export type Size = number | Variable;
export type Sizes = readonly Size[];

export interface Algebra {
  add(a: Size, b: Size): Size;
  multiply(a: Size, b: Size): Size;
  floorDivide(a: Size, b: Size): Size;
  wholePart(a: Size, b: Size): Size;
  positivePart(a: Variable): Size;
  derived(label: string, operands: Sizes, compute: (...values: number[]) => number, least: number): Size;
  leastOf(a: Variable): number;
  constantOf(a: Variable): number;
  /** Where these sizes lie, side by side, among the words that the host fills in. */
  wordOf(sizes: Sizes): number;
}

export const isVariable = (size: Size | undefined): size is Variable => typeof size === "object";
export const areFixed = (sizes: Sizes): sizes is readonly number[] => !sizes.some(isVariable);
export const estimateOf = (size: Size): number => (isVariable(size) ? size.estimate : size);
export const phaseOf = (size: Size): number => (isVariable(size) ? size.phase : 0);
/** The term that has no variable. */
export const constantOf = (size: Size): number => (isVariable(size) ? size.algebra.constantOf(size) : size);

const binary =
  (method: "add" | "multiply" | "floorDivide" | "wholePart", onNumbers: (a: number, b: number) => number) =>
  (a: Size, b: Size): Size =>
    isVariable(a) ? a.algebra[method](a, b) : isVariable(b) ? b.algebra[method](a, b) : onNumbers(a, b) + 0;

type Binary = (a: Size, b: Size) => Size;

export const plus: Binary = binary("add", (a, b) => a + b);
export const times: Binary = binary("multiply", (a, b) => a * b);
export const minus: Binary = (a, b) => plus(a, times(b, -1));
/** The divisor is not negative, and one of 0 gives 0. */
export const floorDivide: Binary = binary("floorDivide", (a, b) => (b === 0 ? 0 : Math.floor(a / b)));
export const ceilDivide: Binary = (a, b) => floorDivide(plus(a, minus(b, 1)), b);
export const roundUp: Binary = (a, multiple) => times(ceilDivide(a, multiple), multiple);
/** The multiple of `b` that long division of the two expressions finds in `a`. */
export const wholePart: Binary = binary("wholePart", (a, b) => (b === 0 ? 0 : Math.trunc(a / b)));

export const sumOf = (sizes: Sizes): Size => sizes.reduce(plus, 0);
export const countOf = (dims: Sizes): Size => dims.reduce(times, 1);

/** `a / b`, if that is whole in every run. */
export function divideExactly(a: Size, b: Size): Size | undefined {
  const quotient = wholePart(a, b);
  return times(quotient, b) === a ? quotient : undefined;
}

/** Whether `a >= b` in every run. False also where that cannot be shown. */
export function isAtLeast(a: Size, b: Size): boolean {
  const excess = minus(a, b);
  return (isVariable(excess) ? excess.algebra.leastOf(excess) : excess) >= 0;
}

export function larger(a: Size, b: Size): Size {
  if (isAtLeast(a, b)) return a;
  const excess = minus(a, b);
  return isVariable(excess) ? plus(b, excess.algebra.positivePart(excess)) : b;
}

export const smaller: Binary = (a, b) => minus(plus(a, b), larger(a, b));
/** 1 where `a >= b`, and else 0. */
export const oneIfAtLeast: Binary = (a, b) => minus(larger(plus(minus(a, b), 1), 0), larger(minus(a, b), 0));
export const oneIfEqual: Binary = (a, b) => minus(plus(oneIfAtLeast(a, b), oneIfAtLeast(b, a)), 1);

/** Any function of sizes. `label` must tell it from every other, and it may neither throw nor give less than `least`. */
export function derived(label: string, operands: Sizes, compute: (...values: number[]) => number, least = 0): Size {
  const variable = operands.find(isVariable);
  return variable?.algebra.derived(label, operands, compute, least) ?? compute(...(operands as number[]));
}

export function stridesFor(dims: Sizes): Size[] {
  const strides = dims.map((): Size => 1);
  for (let axis = dims.length - 1; axis > 0; axis--) strides[axis - 1] = times(strides[axis], dims[axis]);
  return strides;
}

export const sameSizes = (a: Sizes, b: Sizes): boolean => a.length === b.length && a.every((size, i) => size === b[i]);
