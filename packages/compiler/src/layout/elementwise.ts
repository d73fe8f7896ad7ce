import { type DType, isFloat, isInteger, type Node } from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, mapViews } from "../program/expression.ts";
import type { Operation } from "../program/operations.ts";
import { footprint } from "../program/view.ts";
import { arrange, isPlainConstant } from "./arrange.ts";
import { broadcastSizes } from "./broadcasting.ts";
import { dtypeOf, orderOf, type Translation, type Translations } from "./layout.ts";

/** An optional input that is left out is `undefined`, whatever the type says. */
type Formula = (operands: readonly Expression[], node: Node) => Expression;

/** Whole exponents up to this are multiplied out. */
const MOST_MULTIPLIED_EXPONENT = 8;

function multipliedOut(x: Expression, exponent: number): Expression {
  if (exponent <= 1) return exponent === 0 ? literal(x.dtype, 1) : x;
  const half = multipliedOut(x, exponent >> 1);
  return exponent % 2 === 0 ? apply("Mul", half, half) : apply("Mul", apply("Mul", half, half), x);
}

/** A fractional power drops the sign of -0 and of -infinity, where a root or a logarithm would not. */
function baseOfRoot(x: Expression): Expression {
  return apply("Where", apply("Equal", x, -Infinity), Infinity, apply("Add", x, 0));
}

function constantPower(x: Expression, exponent: number): Expression | undefined {
  if (Number.isInteger(exponent) && exponent >= 0 && exponent <= MOST_MULTIPLIED_EXPONENT)
    return multipliedOut(x, exponent);
  if (!isFloat(x.dtype)) return undefined;
  if (exponent === 0.5) return apply("Sqrt", baseOfRoot(x));
  if ([-0.5, -1, -2].includes(exponent)) return apply("Div", 1, constantPower(x, -exponent) ?? x);
  const isModestFraction = !Number.isInteger(exponent) && Math.abs(exponent) < MOST_MULTIPLIED_EXPONENT;
  if (x.dtype !== "float32" || !isModestFraction) return undefined;
  return apply("Exp", apply("Mul", apply("Log", baseOfRoot(x)), exponent));
}

function power([base, exponent]: readonly Expression[]): Expression {
  const known = exponent.kind === "literal" ? constantPower(base, Number(exponent.value)) : undefined;
  if (known !== undefined) return known;
  if (!isFloat(base.dtype) && !isFloat(exponent.dtype))
    return cast(apply("Pow", cast(base, "int64"), cast(exponent, "int64")), base.dtype);
  const dtype: DType = base.dtype === exponent.dtype ? base.dtype : "float64";
  const [x, y] = [cast(base, dtype), cast(exponent, dtype)];
  // JavaScript's power is NaN in these cases, where C's is 1.
  const isOne = apply(
    "Or",
    apply("Equal", x, 1),
    apply("And", apply("Equal", x, -1), apply("Equal", apply("Abs", y), Infinity)),
  );
  return cast(apply("Where", isOne, 1, apply("Pow", x, y)), base.dtype);
}

function sign(x: Expression): Expression {
  return apply("Where", apply("Less", 0, x), 1, apply("Where", apply("Less", x, 0), -1, x));
}

/** An infinity becomes the integer 0, as NaN does. */
function converted(x: Expression, dtype: DType): Expression {
  const mayOverflow = isFloat(x.dtype) && isInteger(dtype);
  return cast(mayOverflow ? apply("Where", apply("Less", apply("Abs", x), Infinity), x, 0) : x, dtype);
}

const isNumber = (node: Expression): boolean => node.kind === "literal" && !Number.isNaN(node.value);

function extreme(op: "Min" | "Max"): Formula {
  return ([a, b]) =>
    isNumber(b) ? apply(`Quick${op}`, a, b) : isNumber(a) ? apply(`Quick${op}`, b, a) : apply(op, a, b);
}

const BITWISE: readonly Operation[] = ["And", "Or", "Xor", "Not"];
const SAME_NAME: readonly Operation[] = [
  ...BITWISE,
  ...(["Add", "Sub", "Mul", "Div", "Neg", "Abs", "Sqrt", "Ceil", "Floor", "Round", "Exp", "Log", "Sigmoid"] as const),
  ...(["Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Tanh", "Asinh", "Acosh", "Atanh"] as const),
  ...(["Equal", "Less", "LessOrEqual", "IsNaN", "Where"] as const),
];
const named =
  (op: Operation): Formula =>
  (operands) =>
    apply(op, ...operands);

const formulas: Readonly<Record<string, Formula>> = {
  ...Object.fromEntries(SAME_NAME.map((op) => [op, named(op)])),
  ...Object.fromEntries(BITWISE.map((op) => [`Bitwise${op}`, named(op)])),
  Greater: ([a, b]) => apply("Less", b, a),
  GreaterOrEqual: ([a, b]) => apply("LessOrEqual", b, a),
  Min: extreme("Min"),
  Max: extreme("Max"),
  Pow: power,
  Cast: ([x], { outputs }) => converted(x, dtypeOf(outputs[0])),
  Erf: ([x]) => cast(apply("Erf", isFloat(x.dtype) ? x : cast(x, "float32")), x.dtype),
  Relu: ([x]) => apply("QuickMax", x, 0),
  Reciprocal: ([x]) => apply("Div", 1, x),
  Sign: ([x]) => sign(x),
  Mod: ([a, b], { attributes }) => {
    if (attributes.flag("fmod") || !isFloat(a.dtype)) return apply(attributes.flag("fmod") ? "Fmod" : "Mod", a, b);
    const rest = apply("Fmod", a, b);
    return apply("Where", apply("Less", apply("Mul", sign(rest), b), 0), apply("Add", rest, b), rest);
  },
  BitShift: ([a, b], { attributes }) =>
    apply(attributes.string("direction") === "LEFT" ? "ShiftLeft" : "ShiftRight", a, b),
  Clip: ([x, least, most]) => {
    const raised = least === undefined ? x : apply("QuickMax", x, least);
    return most === undefined ? raised : apply("QuickMin", raised, most);
  },
};

function translation(formula: Formula): Translation {
  return (layout, node) => {
    const operands = node.inputs.filter((input) => input !== undefined);
    // Clip's bounds may be vectors of one element, even beside a scalar.
    const shaping = node.is("Clip") ? operands.slice(0, 1) : operands;
    const dims = broadcastSizes(
      layout,
      shaping.map((input) => input.constant?.dims ?? layout.view(input).dims),
    );
    const value = formula(node.inputs.map((input) => input && layout.term(input, dims)) as Expression[], node);
    const order = orderOf(value);
    return layout.compute(
      dims,
      mapViews(value, (view) =>
        order && isPlainConstant(view) && footprint(view) > layout.options.target.lanes
          ? arrange(layout, view, order)
          : view,
      ),
      order,
    );
  };
}

export const elementwise: Translations = Object.fromEntries(
  Object.entries(formulas).map(([op, formula]) => [op, translation(formula)]),
);
